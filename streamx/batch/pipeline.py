"""The task body: an input's items in, their outcomes out, in the same order."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING, Self

from streamx.article import Article
from streamx.batch.work import Job, Outcome, Worker
from streamx.errors import Filtered
from streamx.sources.capture import Capture, Item, Skipped

if TYPE_CHECKING:
    from streamx.batch.pool import Pool
    from streamx.filters.duplicates import Deduplicator

# Starting workers takes about as long as extracting this many bytes of pages.
_WORTH_WORKERS = 6 * 1024 * 1024


class Pipeline:
    """Extracts in this process, or in `workers` others. Several threads may run it at once.

    If `eager` is false, the workers start only once there is enough to do.
    """

    def __init__(self, job: Job, workers: int = 0, *, eager: bool = True) -> None:
        self.job = job
        # Duplicates are judged in input order, so the workers must hand back whole articles.
        self._page_job = replace(job, shape=None) if self.dedupes else job
        self.workers = workers if job.can_travel() else 0
        self._eager = eager
        self._pool: Pool | None = None
        # Built now, so that a wrong rule or selector is refused before any input is read.
        self._idle = [Worker(self._page_job)]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.close()

    @property
    def dedupes(self) -> bool:
        return self.job.options.dedupe and not (self.job.shape and self.job.shape.density)

    def new_deduplicator(self) -> Deduplicator | None:
        if not self.dedupes:
            return None
        from streamx.filters.duplicates import Deduplicator

        return Deduplicator(self.job.options)

    def start_workers(self) -> None:
        if self.workers and not self._pool:
            from streamx.batch.pool import Pool

            self._pool = Pool(self._page_job, self.workers)

    def run(
        self,
        items: Iterable[Item],
        deduplicator: Deduplicator | None,
        before: Callable[[Item], None] | None = None,
    ) -> Iterator[tuple[Item, Outcome]]:
        """`before` is called with each item when only earlier ones have met the deduplicator."""
        for item, outcome in self._extract(iter(items)):
            if before:
                before(item)
            if deduplicator and isinstance(item, Capture) and isinstance(outcome.result, list):
                outcome = self._deduplicate(deduplicator, item, outcome.result, outcome)
            yield item, outcome

    def _extract(self, items: Iterator[Item]) -> Iterator[tuple[Item, Outcome]]:
        if self.workers and not self._pool:
            ahead, enough = ([], True) if self._eager else _look_ahead(items)
            items = chain(iter(ahead), items)
            del ahead
            if enough:
                self.start_workers()
        if self._pool:
            yield from self._pool.map(items)
            return
        worker = self._idle.pop() if self._idle else Worker(self._page_job)
        for item in items:
            yield item, worker.process(item) if isinstance(item, Capture) else Outcome(item)
        self._idle.append(worker)

    def _deduplicate(
        self,
        deduplicator: Deduplicator,
        capture: Capture,
        articles: list[Article],
        outcome: Outcome,
    ) -> Outcome:
        dropped = deduplicator.dropped
        result: list[Article] | bytes | Skipped
        try:
            articles = _surviving(deduplicator, articles)
            result = self.job.shape.encode(articles) if self.job.shape else articles
        except Exception as error:
            result = capture.explain(error)
        drops = dict(outcome.drops or {})
        if deduplicator.dropped > dropped:
            drops["duplicate"] = deduplicator.dropped - dropped
        return Outcome(result, drops)


def _surviving(deduplicator: Deduplicator, articles: list[Article]) -> list[Article]:
    """A page is filtered out only if all of its records are."""
    kept = []
    for article in articles:
        try:
            kept.append(deduplicator.apply(article))
        except Filtered:
            if not kept and article is articles[-1]:
                raise
    return kept


def _look_ahead(items: Iterator[Item]) -> tuple[list[Item], bool]:
    """The first items, and whether they promise enough work for several processes."""
    ahead: list[Item] = []
    weight = 0
    for item in items:
        # One large page alone gains nothing.
        if weight > _WORTH_WORKERS:
            return [*ahead, item], True
        ahead.append(item)
        weight += item.weight
    return ahead, False
