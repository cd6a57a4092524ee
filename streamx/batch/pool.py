"""Worker processes that may die or hang without taking the run with them.

multiprocessing's pools lose every pending task when one worker dies, leave workers behind when
the parent is killed, and cannot start inside a Dask worker. So each worker here is a plain
subprocess that reads pickles until its input closes, tended by one thread.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from streamx.batch.work import Job, Outcome
from streamx.errors import StreamxError
from streamx.sources.capture import Capture, Item

# Enough work to hide the cost of a message. More would add to the reading process's memory.
_BATCH_WEIGHT = 1024 * 1024
_BATCHES_PER_WORKER = 2
# The extractor checks its own deadline. This one is for a page that never lets it.
_HANG_FACTOR = 2
_HANG_GRACE_SECONDS = 2.0
_LONGEST_WAIT = 1e6


class _Died(Exception):
    def __init__(self, reason: str, detail: str) -> None:
        self.reason = reason
        self.detail = detail


class _Process:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "streamx.batch.serve"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            # Ctrl-C is for the parent alone, which then ends its workers.
            process_group=None if sys.platform == "win32" else 0,
        )
        self._hung = False
        if sys.platform == "linux":
            import fcntl

            # With room for a whole batch, the two processes need not take turns for each 64 KB.
            with suppress(OSError):
                assert self._process.stdin
                fcntl.fcntl(self._process.stdin, fcntl.F_SETPIPE_SZ, _BATCH_WEIGHT)

    def ask(self, request: Job | list[Capture], seconds: float) -> list[Outcome]:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests
        assert replies
        watchdog = threading.Timer(min(seconds, _LONGEST_WAIT), self._give_up)
        watchdog.start()
        try:
            pickle.dump(request, requests)
            requests.flush()
            outcomes: list[Outcome] = pickle.load(replies)
        except OSError, EOFError, pickle.UnpicklingError:
            self.close()
            if self._hung:
                raise _Died("too-slow", f"no result after {seconds:g} s") from None
            code = self._process.returncode
            ending = f"signal {-code}" if code < 0 else f"exit status {code}"
            raise _Died("worker-died", f"the worker process died ({ending})") from None
        finally:
            watchdog.cancel()
        return outcomes

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self._process:
            pass

    def _give_up(self) -> None:
        self._hung = True
        self.kill()


class Pool:
    def __init__(self, job: Job, workers: int) -> None:
        self._job = job
        self._workers = workers
        self._threads = ThreadPoolExecutor(workers)
        self._processes: dict[int, _Process] = {}  # by the thread that tends each
        self._lock = threading.Lock()
        self._closed = False
        self._streams: set[int] = set()

    def map(self, items: Iterator[Item]) -> Iterator[tuple[Item, Outcome]]:
        """Each item with its outcome, in order, reading only a few batches ahead."""
        pending: deque[tuple[list[Item], Future[list[Outcome]]]] = deque()
        self._streams.add(id(pending))
        try:
            for batch in _batches(items):
                captures = [item for item in batch if isinstance(item, Capture)]
                pending.append((batch, self._threads.submit(self._process, captures)))
                share = -(-_BATCHES_PER_WORKER * self._workers // len(self._streams))
                while len(pending) > share or (pending and pending[0][1].done()):
                    yield from _pair(*pending.popleft())
            while pending:
                yield from _pair(*pending.popleft())
        finally:
            self._streams.discard(id(pending))

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for process in self._processes.values():
                process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in self._processes.values():
            process.close()

    def _process(self, captures: list[Capture]) -> list[Outcome]:
        if not captures:
            return []
        # After a death each page is tried alone. So a worker killed from outside costs no page.
        with suppress(_Died):
            return self._ask(captures)
        return [self._process_alone(capture) for capture in captures]

    def _process_alone(self, capture: Capture) -> Outcome:
        try:
            return self._ask([capture])[0]
        except _Died as death:
            self._require_open()
            return Outcome(capture.skipped(death.reason, death.detail, fault=True))

    def _ask(self, captures: list[Capture]) -> list[Outcome]:
        thread = threading.get_ident()
        process = self._processes.get(thread) or self._start(thread)
        seconds = _HANG_FACTOR * self._job.options.max_seconds + _HANG_GRACE_SECONDS
        try:
            return process.ask(captures, seconds)
        except _Died:
            with self._lock:
                del self._processes[thread]
            raise

    def _start(self, thread: int, attempts: int = 3) -> _Process:
        with self._lock:
            self._require_open()
            process = self._processes[thread] = _Process()
        try:
            process.ask(self._job, _LONGEST_WAIT)
        except _Died as death:
            if attempts == 1:
                raise StreamxError(f"cannot start a worker: {death.detail}") from None
            return self._start(thread, attempts - 1)
        return process

    def _require_open(self) -> None:
        if self._closed:
            raise StreamxError("the run has been stopped")


def _batches(items: Iterator[Item]) -> Iterator[list[Item]]:
    batch: list[Item] = []
    weight = 0
    for item in items:
        batch.append(item)
        weight += item.weight
        if weight >= _BATCH_WEIGHT:
            yield batch
            batch, weight = [], 0
    if batch:
        yield batch


def _pair(batch: list[Item], future: Future[list[Outcome]]) -> Iterator[tuple[Item, Outcome]]:
    outcomes = iter(future.result())
    for item in batch:
        yield item, next(outcomes) if isinstance(item, Capture) else Outcome(item)
