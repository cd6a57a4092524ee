"""A run that writes one output for each input, on this machine or on a cluster."""

from collections import deque
from collections.abc import Generator, Iterable
from contextlib import closing, suppress
from math import ceil
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any

from streamx.batch.checkpoint import load_state, save_state
from streamx.batch.output import Writer, naming_errors, open_rejects, reject_line
from streamx.batch.pipeline import Pipeline
from streamx.batch.plan import Plan
from streamx.batch.tally import Reporter, Tally, plural
from streamx.batch.task import Result, convert, rejects_file
from streamx.errors import UsageError
from streamx.sources.inputs import STANDARD_INPUT, Input
from streamx.sources.payload import CHUNK_SIZE
from streamx.sources.streams import open_stream

# A large local archive keeps several workers busy. A small or remote input leaves them waiting.
_LARGE_FILE_SIZE = 8 * 1024 * 1024
_WORKERS_PER_LARGE_FILE = 3


def write_directory(
    inputs: Iterable[Input],
    plan: Plan,
    pipeline: Pipeline,
    reporter: Reporter,
    rejects: str | None,
    scheduler: str | None,
) -> Tally:
    sources = _distinct(inputs)
    _claim_folder(plan)
    if scheduler:
        from streamx.batch.cluster import convert_on_cluster

        results = convert_on_cluster(sources, plan, reporter, scheduler)
    else:
        results = _convert_here(sources, plan, pipeline, reporter)
    tally, finished_before = Tally(), 0
    with open_rejects(rejects) as rejected, closing(results):
        for source, result in zip(sources, results, strict=True):
            tally.add(result.tally)
            finished_before += result.finished_before
            if rejected:
                _copy_rejects(source, result, plan, rejected)
    if finished_before:
        reporter.note(f"{plural(finished_before, 'input')} finished in an earlier run")
    return tally


def _distinct(inputs: Iterable[Input]) -> list[Input]:
    sources: dict[str, Input] = {}
    for source in inputs:
        if source.location == STANDARD_INPUT:
            raise UsageError("--output-dir needs named inputs: standard input cannot be resumed")
        source = source.absolute()
        sources.setdefault(source.location, source)
    return list(sources.values())


def _claim_folder(plan: Plan) -> None:
    """All of a folder's outputs are made with the same settings."""
    location, settings = plan.state_file("settings.json"), plan.settings()
    with naming_errors(plan.folder):
        if not plan.is_remote:
            plan.workshop.mkdir(parents=True, exist_ok=True)
        try:
            state = load_state(location)
            earlier: dict[str, Any] | None = state and state["settings"]
        except ValueError, KeyError, TypeError:
            raise UsageError(f"{location} is damaged, or from a later release") from None
    if earlier is None:
        if plan.is_remote:
            # These belong to an earlier folder of this name, which has been deleted since.
            for checkpoint in plan.workshop.glob("*.json"):
                checkpoint.unlink(missing_ok=True)
        save_state(location, {"settings": settings})
    elif earlier != settings:
        changed = sorted(
            name for name in earlier | settings if earlier.get(name) != settings.get(name)
        )
        changes = ", ".join(f"{name} was {earlier.get(name, 'the default')}" for name in changed)
        raise UsageError(
            f"{plan.folder} was written with other options ({changes}): "
            "repeat those, or use another folder"
        )


def _convert_here(
    sources: list[Input], plan: Plan, pipeline: Pipeline, reporter: Reporter
) -> Generator[Result]:
    lanes = _count_lanes(sources, pipeline.workers)
    if lanes <= 1:
        for source in sources:
            yield convert(source, plan, pipeline, reporter)
        return
    pipeline.start_workers()
    waiting = deque(enumerate(sources))
    done: SimpleQueue[tuple[int, Result | Exception]] = SimpleQueue()

    def work() -> None:
        with suppress(IndexError):
            while True:
                index, source = waiting.popleft()
                try:
                    done.put((index, convert(source, plan, pipeline, reporter)))
                except Exception as error:
                    done.put((index, error))
                    return

    # Daemons, so that one that waits for a server cannot hold up Ctrl-C. Stopping is always safe.
    for _ in range(lanes):
        Thread(target=work, daemon=True).start()
    early: dict[int, Result] = {}
    try:
        for turn in range(len(sources)):
            while turn not in early:
                index, result = done.get()
                if isinstance(result, Exception):
                    raise result
                early[index] = result
            yield early.pop(turn)
    finally:
        waiting.clear()


def _count_lanes(sources: list[Input], workers: int) -> int:
    """How many inputs to read at a time. Each costs memory, so no more than the workers need."""
    if all(map(_is_large_file, sources)):
        workers = ceil(workers / _WORKERS_PER_LARGE_FILE)
    return min(len(sources), workers)


def _is_large_file(source: Input) -> bool:
    try:
        return Path(source.location).stat().st_size >= _LARGE_FILE_SIZE
    except OSError, ValueError:
        return False


def _copy_rejects(source: Input, result: Result, plan: Plan, rejected: Writer) -> None:
    if result.failure:
        rejected.write(reject_line(result.failure))
    elif result.tally.skipped:
        with open_stream(rejects_file(source, plan), plan.access) as stream:
            while chunk := stream.read(CHUNK_SIZE):
                rejected.write(chunk)
