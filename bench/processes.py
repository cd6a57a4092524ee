"""What a whole process costs."""

import os
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

type Command = Sequence[str | Path]

# Linux counts a parent's memory in its child's peak, so a small process starts the measured one.
_LAUNCHER = """
import os, sys, time
started = time.perf_counter()
_, status, usage = os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[2], sys.argv[2:]), 0)
cost = usage.ru_utime + usage.ru_stime, time.perf_counter() - started, usage.ru_maxrss
os.write(int(sys.argv[1]), " ".join(map(str, cost)).encode())
sys.exit(os.waitstatus_to_exitcode(status))
"""
_PEAK_UNIT = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True, slots=True)
class Cost:
    cpu_seconds: float
    wall_seconds: float
    peak_megabytes: float  # of the largest process


def script(name: str) -> Path:
    """A command that is installed beside this Python."""
    return Path(sys.executable).with_name(name)


def peer(name: str, archive: Path) -> Command:
    return [sys.executable, "-P", Path(__file__).with_name("peers.py"), name, archive]


def measure(command: Command, stdin: Path | None = None, stdout: Path | None = None) -> Cost:
    # Installed programs run from cached bytecode, and buffer their output.
    environment = {
        name: value
        for name, value in os.environ.items()
        if name not in ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")
    }
    reading, writing = os.pipe()
    with (
        Path(stdin or os.devnull).open("rb") as source,
        Path(stdout or os.devnull).open("wb") as sink,
    ):
        done = subprocess.run(
            [sys.executable, "-S", "-c", _LAUNCHER, str(writing), *command],
            stdin=source,
            stdout=sink,
            stderr=subprocess.PIPE,
            env=environment,
            pass_fds=[writing],
        )
    os.close(writing)
    with os.fdopen(reading) as answer:
        figures = answer.read().split()
    if done.returncode:
        raise RuntimeError(f"{command} failed: {done.stderr.decode(errors='replace')}")
    cpu, wall, peak = map(float, figures)
    return Cost(cpu, wall, peak * _PEAK_UNIT / 2**20)
