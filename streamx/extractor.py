"""One page through every stage. There is no I/O here."""

from collections import Counter
from time import perf_counter
from typing import TYPE_CHECKING
from urllib.parse import urljoin

from streamx.article import Article
from streamx.metadata.resolve import fill_metadata
from streamx.options import Options
from streamx.page import Page
from streamx.render.body import needs_markup, render_body
from streamx.render.text import render_text
from streamx.render.words import count_words, reading_minutes
from streamx.scan.scanner import Scan, scan
from streamx.selection.density import Densities, describe
from streamx.selection.spans import Selection
from streamx.selection.strategies import Selector

if TYPE_CHECKING:
    from streamx.selection.scored import ScoredElement


class Extractor:
    """Holds what the options need loaded. Threads may share one."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.selector = Selector(options)
        self.drops: Counter[str] = Counter()

    def extract(self, page: Page) -> Article:
        options = self.options
        started = perf_counter()
        found = scan(page, options, needs_markup(options))
        scanned = perf_counter()
        selection = self.selector.select(found)
        selected = perf_counter()
        article = Article(id=page.id, url=page.url, source=page.source)
        fill_metadata(article, found, selection, options)
        if not options.metadata_only:
            self._fill_content(article, selection, base_url(page, found))
        if "timing" in options.include:
            article.timing = _timing(started, scanned, selected, perf_counter())
        return article

    def extract_all(self, page: Page) -> list[Article]:
        """A page's records: one, unless a rule's `$select` matches several times."""
        return [self.extract(page)]

    def density(self, page: Page) -> list[ScoredElement]:
        from streamx.selection.scored import scored_elements

        found = scan(page, self.options, keeps_markup=True)
        return scored_elements(self.selector.select(found), base_url(page, found))

    def _fill_content(self, article: Article, selection: Selection, base: str | None) -> None:
        options = self.options
        outline = selection.outline
        text = render_text(outline, selection.spans)
        article.word_count = count_words(text)
        article.reading_minutes = reading_minutes(article.word_count)
        if options.content != "text":
            text = render_body(outline, selection.spans, options, base)
        article.text = text
        if "comments" in options.include:
            article.comments = render_body(outline, selection.comments, options, base)
        article.strategy = selection.strategy
        article.page_type = selection.page_type
        article.confidence = selection.confidence
        if selection.spans:
            container = selection.container()
            article.density = describe(container, Densities(outline, container, False))


def base_url(page: Page, found: Scan) -> str | None:
    """The URL that the page's relative links start from."""
    if found.head.base is None:
        return page.url
    try:
        return urljoin(page.url or "", found.head.base.strip())
    except ValueError:
        return page.url


def _timing(started: float, scanned: float, selected: float, ended: float) -> dict[str, float]:
    seconds = {
        "scan_ms": scanned - started,
        "select_ms": selected - scanned,
        "total_ms": ended - started,
    }
    return {name: round(value * 1000, 3) for name, value in seconds.items()}
