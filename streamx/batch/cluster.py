"""The task body on Dask distributed: one task for each input."""

import os
import time
from collections.abc import Generator
from concurrent.futures import CancelledError
from typing import Any

from streamx.batch.pipeline import Pipeline
from streamx.batch.plan import Plan
from streamx.batch.tally import Reporter
from streamx.batch.task import Result, convert, failed
from streamx.errors import StreamxError, UsageError
from streamx.sources.extras import require
from streamx.sources.inputs import Input
from streamx.sources.reader import unreadable
from streamx.version import VERSION

_SECONDS_BETWEEN_NEWS = 0.5
# An input's messages come back with its result. This many say enough; --rejects has all.
_MOST_MESSAGES = 1000


def convert_on_cluster(
    sources: list[Input], plan: Plan, reporter: Reporter, scheduler: str
) -> Generator[Result]:
    require("distributed", "dask", "--scheduler")
    from distributed import Client, KilledWorker
    from distributed.comm import get_address_host_port

    try:
        get_address_host_port(scheduler)
    except ValueError:
        raise UsageError(f"--scheduler takes tcp://HOST:PORT, not {scheduler!r}") from None
    try:
        client = Client(scheduler, timeout=plan.access.timeout, set_as_default=False)
    except (OSError, ValueError) as error:
        raise StreamxError(f"{scheduler}: cannot reach a Dask scheduler: {error}") from None
    with client:
        topic = f"streamx-{os.urandom(8).hex()}"
        shares: dict[str, float] = {}

        def on_news(event: tuple[float, Any]) -> None:
            # A task that has moved to another worker starts its count again.
            location, share, pages = event[1]
            reporter.advance(share - shares.get(location, 0.0), pages)
            shares[location] = share

        client.subscribe_topic(topic, on_news)
        futures = client.map(_run, sources, plan=plan, topic=topic, release=VERSION, pure=False)
        for source, future in zip(sources, futures, strict=True):
            try:
                result, messages = future.result()
            except KilledWorker:
                cause = OSError("every Dask worker that took it died")
                result, messages = failed(unreadable(source, cause), reporter), []
            except CancelledError as error:
                raise StreamxError(f"{scheduler}: the cluster dropped the work: {error}") from None
            for is_warning, message in messages:
                (reporter.warn if is_warning else reporter.note)(message)
            yield result


def _run(
    source: Input, plan: Plan, topic: str, release: str
) -> tuple[Result, list[tuple[bool, str]]]:
    if release != VERSION:
        raise StreamxError(f"a Dask worker has streamx {VERSION}, not {release}")
    relay = _Relay(source, topic)
    # Pages are extracted in a child process, so that one that kills it costs only that page.
    with Pipeline(plan.job, workers=1) as pipeline:
        result = convert(source, plan, pipeline, relay)
    relay.send()
    return result, relay.messages


class _Relay:
    """A worker's reporter."""

    def __init__(self, source: Input, topic: str) -> None:
        self._location = source.location
        self._topic = topic
        self._share = 0.0
        self._pages = 0
        self._due = 0.0
        self.messages: list[tuple[bool, str]] = []

    def warn(self, message: str) -> None:
        if len(self.messages) < _MOST_MESSAGES:
            self.messages.append((True, message))

    def note(self, message: str) -> None:
        self.messages.append((False, message))

    def advance(self, inputs: float, pages: int) -> None:
        self._share += inputs
        self._pages += pages
        if time.monotonic() > self._due:
            self.send()

    def send(self) -> None:
        from distributed import get_worker

        get_worker().log_event(self._topic, [self._location, self._share, self._pages])
        self._pages = 0
        self._due = time.monotonic() + _SECONDS_BETWEEN_NEWS
