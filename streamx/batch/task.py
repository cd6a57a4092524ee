"""One input to its own output, so that a run killed at any moment can go on.

Records are appended to a draft. A checkpoint is saved only after the draft is on disk, and resuming
cuts the draft back to the checkpoint's size, so no record is lost or written twice.
"""

import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from streamx.batch.checkpoint import Checkpoint
from streamx.batch.formats import Shape
from streamx.batch.output import Writer, naming_errors, open_file, reject_line, sync, writing_to
from streamx.batch.pipeline import Pipeline
from streamx.batch.plan import Plan, stem_of
from streamx.batch.tally import Reporter, Tally
from streamx.batch.work import Outcome
from streamx.sources import storage
from streamx.sources.capture import START, Item, Skipped
from streamx.sources.inputs import Input
from streamx.sources.reader import read_stream, unreadable
from streamx.sources.streams import Stream, open_stream
from streamx.version import VERSION

CHECKPOINT_SECONDS = 1.0


@dataclass(slots=True)
class Result:
    tally: Tally
    finished_before: bool = False
    failure: Skipped | None = None  # why the input could not be read to its end


class _InputFailed(Exception):
    """Keeps an input's OSError apart from an output's."""

    def __init__(self, error: OSError) -> None:
        self.error = error


def convert(source: Input, plan: Plan, pipeline: Pipeline, reporter: Reporter) -> Result:
    """The same for a local run and a cluster. `source` has an absolute location."""
    task = _Task(source, plan, reporter)
    with ExitStack() as stack:
        try:
            with naming_errors(plan.folder):
                stack.enter_context(task.locked())
                with _reading():
                    stream = stack.enter_context(open_stream(source.location, plan.access))
                result = task.run(stream, pipeline)
        except _InputFailed as failure:
            # The draft stays, for the next run to go on with.
            result = failed(unreadable(source, failure.error), reporter)
    reporter.advance(1 - task.share_read, 0)
    return result


def failed(failure: Skipped, reporter: Reporter) -> Result:
    reporter.warn(str(failure))
    tally = Tally()
    tally.count(failure, Outcome(failure))
    return Result(tally, failure=failure)


def rejects_file(source: Input, plan: Plan) -> str:
    return plan.state_file(f"{stem_of(source)}.rejects")


class _Task:
    def __init__(self, source: Input, plan: Plan, reporter: Reporter) -> None:
        self._source = source
        self._plan = plan
        self._reporter = reporter
        stem = stem_of(source)
        self._output = plan.output_of(source)
        self._draft = plan.workshop / f"{stem}.part"
        self._rejects = plan.workshop / f"{stem}.rejects"
        self._progress_file = str(plan.workshop / f"{stem}.json")
        # The same file, unless the folder is remote.
        self._finished_file = plan.state_file(f"{stem}.json")
        self.share_read = 0.0

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Two runs may be given the same input. The second waits, and then finds it finished."""
        self._plan.workshop.mkdir(parents=True, exist_ok=True)
        with self._rejects.open("ab") as file:
            if sys.platform != "win32":
                import fcntl

                # Some cluster file systems are mounted without locks.
                with suppress(OSError):
                    fcntl.flock(file, fcntl.LOCK_EX)
            yield

    def run(self, stream: Stream, pipeline: Pipeline) -> Result:
        state = Checkpoint.load(self._finished_file)
        if state and state.finished and self._still_holds(state, stream) and self._is_out(state):
            if state.tally.faults:
                self._reporter.warn(f"{state.name}: an earlier run met damage or a limit here")
            return Result(state.tally, finished_before=True)
        state = Checkpoint.load(self._progress_file)
        if state and not state.finished and self._can_resume(state, stream):
            self._reporter.note(f"{state.name}: resuming at offset {state.position.offset}")
        else:
            # An old checkpoint must never be taken to describe the new draft.
            Path(self._progress_file).unlink(missing_ok=True)
            state = Checkpoint(
                name=self._source.name,
                input_version=stream.version,
                all_rejects=self._plan.all_rejects,
            )
        self._write_draft(state, stream, pipeline)
        self._publish(state)
        return Result(state.tally)

    def _still_holds(self, state: Checkpoint, stream: Stream) -> bool:
        if state.input_version != stream.version:
            self._reporter.warn(f"{state.name} has changed since the last run: starting it again")
            return False
        return state.all_rejects or not self._plan.all_rejects

    def _is_out(self, state: Checkpoint) -> bool:
        if self._is_bystander(state):
            return True
        if self._plan.is_remote:
            return storage.exists(self._output)
        if self._draft.exists():
            # The last run was killed in its very last step.
            self._move_out(state)
        return Path(self._output).exists()

    def _is_bystander(self, state: Checkpoint) -> bool:
        """A folder's images and style sheets are counted, but get no output of their own."""
        tally = state.tally
        return self._source.found and not tally.from_archive and "not-html" in tally.skipped

    def _can_resume(self, state: Checkpoint, stream: Stream) -> bool:
        return (
            self._still_holds(state, stream)
            and stream.version is not None
            and state.release == VERSION
            and self._draft.exists()
            and self._draft.stat().st_size >= state.size
            and self._rejects.stat().st_size >= state.rejects_size
        )

    def _write_draft(self, state: Checkpoint, stream: Stream, pipeline: Pipeline) -> None:
        plan = self._plan
        deduplicator = state.deduplicator() or pipeline.new_deduplicator()
        with (
            _cut_back(self._draft, state.size) as draft,
            _cut_back(self._rejects, state.rejects_size) as rejects,
        ):
            writer = Writer(draft, plan.shape.punctuation, plan.compression, started=state.started)
            due = time.monotonic() + CHECKPOINT_SECONDS

            def save_before(item: Item) -> None:
                nonlocal due
                if item.position is None or time.monotonic() < due:
                    return
                writer.end_member()
                state.position, state.started = item.position, writer.started
                state.size, state.rejects_size = _settle(draft), _settle(rejects)
                state.keep(deduplicator)
                state.save(self._progress_file)
                due = time.monotonic() + CHECKPOINT_SECONDS

            items = self._read(state, stream)
            for item, outcome in pipeline.run(items, deduplicator, save_before):
                state.tally.count(item, outcome)
                if isinstance(result := outcome.result, bytes):
                    writer.write(result)
                    self._advance(item, stream)
                elif isinstance(result, Skipped):
                    if result.fault:
                        self._reporter.warn(str(result))
                    if not result.recovered and (result.fault or state.all_rejects):
                        rejects.write(reject_line(result))
            writer.finish()
            _settle(draft)
            _settle(rejects)

    def _read(self, state: Checkpoint, stream: Stream) -> Iterator[Item]:
        # The records of one output all spell the input's name the same way.
        source = replace(self._source, name=state.name)
        with _reading():
            yield from read_stream(
                stream, source, self._plan.options, self._plan.access, state.position
            )

    def _advance(self, item: Item, stream: Stream) -> None:
        share = item.position.offset / stream.size if item.position and stream.size else 0.0
        self._reporter.advance(share - self.share_read, 1)
        self.share_read = share

    def _publish(self, state: Checkpoint) -> None:
        state.finished, state.position, state.duplicates = True, START, None
        if not self._plan.is_remote:
            state.save(self._finished_file)
            self._move_out(state)
            return
        self._move_out(state)
        storage.upload(self._rejects, rejects_file(self._source, self._plan))
        state.save(self._finished_file)
        Path(self._progress_file).unlink(missing_ok=True)
        os.truncate(self._rejects, 0)

    def _move_out(self, state: Checkpoint) -> None:
        if self._is_bystander(state):
            self._draft.unlink()
            return
        if self._plan.shape.format == "parquet":
            # Parquet cannot be appended to, so its draft is JSON lines.
            with (
                self._draft.open("rb") as draft,
                open_file(self._output, self._draft.with_suffix(".tmp")) as file,
                writing_to(file, Shape(format="parquet"), None) as writer,
            ):
                shutil.copyfileobj(draft, writer)
        elif self._plan.is_remote:
            storage.upload(self._draft, self._output)
        else:
            self._draft.replace(self._output)
        self._draft.unlink(missing_ok=True)


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _InputFailed(error) from None


def _cut_back(path: Path, size: int) -> IO[bytes]:
    file = path.open("ab")
    file.truncate(size)
    file.seek(size)
    return file


def _settle(file: IO[bytes]) -> int:
    """The file's size, once all of it is on disk."""
    if file.tell():
        sync(file)
    return file.tell()
