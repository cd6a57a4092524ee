"""streamx in a datatrove pipeline: in place of its Trafilatura step, or of its WARC reader too."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from typing import Any, Unpack

from datatrove.data import Document
from datatrove.pipeline.extractors.base import BaseExtractor
from datatrove.pipeline.readers.base import BaseDiskReader
from datatrove.utils.logging import logger
from datatrove.utils.typeshelper import StatHints

from streamx.article import Article
from streamx.batch.pipeline import Pipeline
from streamx.batch.work import Job, Outcome
from streamx.options import OptionKeywords, Options
from streamx.page import Source
from streamx.sources.capture import Capture, Skipped
from streamx.sources.inputs import named
from streamx.sources.reader import read_stream
from streamx.sources.streams import Access, stream_of


class Streamx(BaseExtractor):  # type: ignore[misc]
    """Replaces each document's HTML with its main content.

    The named parameters are those of datatrove's `Trafilatura`; the rest are streamx's options.
    """

    name = "⛏ streamx"

    def __init__(
        self,
        favour_precision: bool = False,
        include_images: bool = False,
        timeout: float | None = None,
        deduplicate: bool = False,
        **options: Unpack[OptionKeywords],
    ) -> None:
        if favour_precision:
            options.setdefault("favor", "precision")
        if timeout is not None:
            options.setdefault("max_seconds", timeout)
        options.setdefault("images", include_images)
        options.setdefault("dedupe", deduplicate)
        self.options = Options(**options)
        super().__init__(self.options.max_seconds)

    def extract(self, text: str) -> str:
        """Empty if the page is refused."""
        ((_, outcome),) = Pipeline(Job(self.options)).run([_capture(text, None, None)], None)
        return _text(outcome.result) if isinstance(outcome.result, list) else ""

    def run(
        self, data: Iterable[Document], rank: int = 0, world_size: int = 1
    ) -> Iterator[Document]:
        """Unlike the base class, this needs no child process, and knows each page's URL."""
        pipeline = Pipeline(Job(self.options))
        deduplicator = pipeline.new_deduplicator()
        for document in data:
            self.stat_update(StatHints.total)
            with self.track_time():
                capture = _capture(document.text, document.id, document.metadata.get("url"))
                ((_, outcome),) = pipeline.run([capture], deduplicator)
                document.text = _text(_articles(self, outcome))
            if document.text:
                self.stat_update(StatHints.forwarded)
                self.update_doc_stats(document)
                yield document
            else:
                self.stat_update(StatHints.dropped)


class StreamxReader(BaseDiskReader):  # type: ignore[misc]
    """From WARC, ARC or HTML files to documents, whose metadata is the rest of streamx's record.

    Takes the parameters of datatrove's disk readers, and streamx's options.
    """

    name = "🕷 streamx"

    def __init__(self, data_folder: Any, paths_file: Any = None, **settings: Any) -> None:
        names = settings.keys() & {each.name for each in fields(Options)}
        self.options = Options(**{name: settings.pop(name) for name in names})
        super().__init__(data_folder, paths_file, **settings)

    def read_file(self, filepath: str) -> Iterator[Document]:
        """A file that cannot be read fails the task, so that datatrove runs it again."""
        pipeline = Pipeline(Job(self.options))
        source = named(self.data_folder.resolve_paths(filepath))
        with self.data_folder.open(filepath, "rb") as file:
            items = read_stream(stream_of(file), source, self.options, Access())
            for index, (_, outcome) in enumerate(pipeline.run(items, pipeline.new_deduplicator())):
                for article in _articles(self, outcome):
                    if not article.text:
                        self.stat_update("skipped_empty")
                        continue
                    # Later steps expect the crawl's date where datatrove's own reader puts it.
                    record = article.to_dict() | {"date": article.source.crawled_at}
                    if document := self.get_document_from_dict(record, filepath, index):
                        yield document


def _capture(html: str, page_id: str | None, url: str | None) -> Capture:
    return Capture(
        payload=html.encode(errors="replace"),
        source=Source(page_id),
        id=page_id,
        url=url,
        content_type="text/html; charset=utf-8",
    )


def _articles(step: Any, outcome: Outcome) -> list[Article]:
    """Counts a skip in the step's statistics, and logs it if it is a fault."""
    if isinstance(skip := outcome.result, Skipped):
        if not skip.recovered:
            step.stat_update(f"skipped_{skip.reason}")
        if skip.fault:
            logger.warning(str(skip))
    return outcome.result if isinstance(outcome.result, list) else []


def _text(articles: list[Article]) -> str:
    return "\n\n".join(article.text for article in articles if article.text)
