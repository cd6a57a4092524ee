"""Options and fixtures of the benchmarks: pytest bench --corpus FOLDER"""

from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pytest

from bench import corpus
from bench.processes import Command, Cost, measure

type Run = Callable[..., Cost]


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--corpus", type=Path, default=corpus.DEFAULT_FOLDER, help="a corpus folder")
    parser.addoption("--rounds", type=int, default=3, help="the best of this many runs counts")
    parser.addoption("--large", action="store_true", help="also run on a 2 GB archive")


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "archive" in metafunc.fixturenames:
        archives = corpus.archives(metafunc.config.getoption("--corpus"))
        metafunc.parametrize("archive", archives.values(), ids=list(archives))


@pytest.fixture(scope="session")
def largest_archive(pytestconfig: pytest.Config) -> Path:
    archives = corpus.archives(pytestconfig.getoption("--corpus"))
    return max(archives.values(), key=lambda path: path.stat().st_size)


@pytest.fixture
def run(benchmark: Any, pytestconfig: pytest.Config) -> Run:
    """Benchmarks a command. Its CPU time and peak memory go into the benchmark's extra info."""

    def run(command: Command, stdin: Path | None = None, rounds: int | None = None) -> Cost:
        costs: list[Cost] = []
        rounds = rounds or pytestconfig.getoption("--rounds")
        benchmark.pedantic(lambda: costs.append(measure(command, stdin)), rounds=rounds)
        best = min(costs, key=lambda cost: cost.cpu_seconds)
        benchmark.extra_info.update(asdict(best))
        return best

    return run


def pytest_terminal_summary(terminalreporter: Any, config: Any) -> None:
    """pytest-benchmark's own table has wall time only."""
    for each in config._benchmarksession.benchmarks:
        if cost := each.extra_info:
            figures = f"{cost['cpu_seconds']:9.3f} s CPU {cost['peak_megabytes']:7.1f} MB"
            terminalreporter.write_line(f"{figures}  {each.name}")
