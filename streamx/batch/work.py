"""One captured page to its result: the part of a run that any process can do."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from streamx.article import Article
from streamx.batch.formats import Shape
from streamx.extractor import Extractor
from streamx.options import Options
from streamx.page import Page
from streamx.rules.plugins import SiteExtractor, registered
from streamx.sources.body import open_page
from streamx.sources.capture import Capture, Skipped


@dataclass(frozen=True, slots=True)
class Job:
    """What to make of each page. Without a shape, results are articles and not bytes."""

    options: Options
    shape: Shape | None = None
    extractors: tuple[SiteExtractor, ...] = field(default_factory=registered)

    def can_travel(self) -> bool:
        """Whether another process can load the site extractors that this one has registered."""
        if not self.extractors:
            return True
        import pickle

        try:
            pickle.dumps(self.extractors)
        except pickle.PicklingError, TypeError, AttributeError:
            return False
        return all(type(each).__module__ != "__main__" for each in self.extractors)


class Outcome(NamedTuple):
    result: list[Article] | bytes | Skipped
    drops: Mapping[str, int] | None = None  # paragraphs that filters dropped, by reason


class Worker:
    def __init__(self, job: Job) -> None:
        self._extractor = Extractor(job.options, job.extractors)
        self._shape = job.shape

    def process(self, capture: Capture) -> Outcome:
        result: list[Article] | bytes | Skipped
        try:
            result = self._extract(open_page(capture, self._extractor.options))
        except Exception as error:
            result = capture.explain(error)
        if not (drops := self._extractor.drops):
            return Outcome(result)
        outcome = Outcome(result, dict(drops))
        drops.clear()
        return outcome

    def _extract(self, page: Page) -> list[Article] | bytes:
        shape = self._shape
        if shape is None:
            return self._extractor.extract_all(page)
        if not shape.density:
            return shape.encode(self._extractor.extract_all(page))
        elements = self._extractor.density(page)
        if with_text := shape.top is not None:
            elements = sorted(elements, reverse=True)[: shape.top]
        return shape.encode_records({"id": page.id, **each.to_dict(with_text)} for each in elements)
