"""One page through every stage. There is no I/O here."""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import copy
from time import perf_counter
from typing import TYPE_CHECKING
from urllib.parse import urljoin

from streamx.article import Article
from streamx.errors import Filtered
from streamx.metadata.resolve import fill_metadata
from streamx.options import Options
from streamx.page import Page
from streamx.render.body import render_body
from streamx.render.text import render_text
from streamx.render.words import count_words, reading_minutes
from streamx.rules import plugins
from streamx.rules.builtin import GeneralSelector
from streamx.rules.finding import Finding
from streamx.rules.plugins import SiteExtractor
from streamx.scan.scanner import Scan, scan
from streamx.selection.density import Densities, describe
from streamx.selection.spans import Selection

if TYPE_CHECKING:
    from streamx.filters.pages import PageFilters
    from streamx.rules.registry import Registry, Visit
    from streamx.selection.scored import ScoredElement


class Extractor:
    """Holds what the options need loaded. Threads may share one.

    `registered` stands in for the site extractors given to `register`, in another process.
    """

    def __init__(self, options: Options, registered: Sequence[SiteExtractor] | None = None) -> None:
        self.options = options
        self.selector = GeneralSelector(options)
        self.drops: Counter[str] = Counter()
        self._registry = _registry_for(options, registered)
        self._filters = _filters_for(options, self.drops)

    def extract(self, page: Page) -> Article:
        """The first of a page's records."""
        return next(self._records(page))

    def extract_all(self, page: Page) -> list[Article]:
        """A page's records: one, unless a rule's `$select` matches several times."""
        return list(self._records(page))

    def density(self, page: Page) -> list[ScoredElement]:
        from streamx.selection.scored import scored_elements

        found, visit = self._scan(page, keeps_markup=True)
        return scored_elements(self._first_selection(found, visit), base_url(page, found))

    def selection_of(self, page: Page) -> tuple[Scan, Selection]:
        """What the pass found, and the selection behind the page's first record."""
        found, visit = self._scan(page, keeps_markup=False)
        return found, self._first_selection(found, visit)

    def _records(self, page: Page) -> Iterator[Article]:
        options = self.options
        started = perf_counter()
        found, visit = self._scan(page, options.needs_markup)
        scanned = perf_counter()
        general, findings = self._select(found, visit)
        selected = perf_counter()
        common = Article(id=page.id, url=page.url, source=page.source)
        fill_metadata(common, found, options)
        base = base_url(page, found)
        if "comments" in options.include and not options.metadata_only:
            common.comments = render_body(general.outline, general.comments, options, base)
        refusals: list[Filtered] = []
        for finding in findings:
            article = copy(common) if len(findings) > 1 else common
            finding.override(article, base)
            selection = finding.selection or general
            if self._filters:
                try:
                    selection = self._filters.apply(article, selection, general)
                except Filtered as refusal:
                    refusals.append(refusal)
                    continue
            if not options.metadata_only:
                self._fill_content(article, selection, base)
                article.page_type = general.page_type
                # This takes as long as the page is, however short the record.
                article.density = _density(selection) if len(findings) == 1 else None
            if "timing" in options.include:
                article.timing = _timing(started, scanned, selected, perf_counter())
            yield article
        if len(refusals) == len(findings):
            raise refusals[0]
        for each in refusals:
            self.drops[each.reason] += 1

    def _scan(self, page: Page, keeps_markup: bool) -> tuple[Scan, Visit | None]:
        if self._registry is None:
            return scan(page, self.options, keeps_markup), None
        visit = self._registry.visit(page, keeps_markup)
        return visit.scan, visit

    def _select(self, found: Scan, visit: Visit | None) -> tuple[Selection, list[Finding]]:
        """The general selection, and a finding for each record."""
        general = (visit and visit.selected()) or self.selector.select(found)
        return general, (visit and visit.findings()) or [Finding()]

    def _first_selection(self, found: Scan, visit: Visit | None) -> Selection:
        general, findings = self._select(found, visit)
        return findings[0].selection or general

    def _fill_content(self, article: Article, selection: Selection, base: str | None) -> None:
        options = self.options
        outline = selection.outline
        text = render_text(outline, selection.spans)
        article.word_count = count_words(text)
        article.reading_minutes = reading_minutes(article.word_count)
        if options.content != "text":
            text = render_body(outline, selection.spans, options, base)
        article.text = text
        article.strategy = article.strategy or selection.strategy
        article.confidence = selection.confidence
        if "blocks" in options.include:
            from streamx.render.blocks import blocks_of

            article.blocks = blocks_of(selection)


def _density(selection: Selection) -> dict[str, float] | None:
    if not selection.spans:
        return None
    container = selection.container()
    return describe(container, Densities(selection.outline, container, False))


def _filters_for(options: Options, drops: Counter[str]) -> PageFilters | None:
    if not options.filters_text:
        return None
    from streamx.filters.pages import PageFilters

    return PageFilters(options, drops)


def _registry_for(options: Options, registered: Sequence[SiteExtractor] | None) -> Registry | None:
    """Most calls need none, and are spared its imports."""
    extractors = []
    if options.site_extractors and options.strategy == "auto" and options.select is None:
        extractors = plugins.available(registered)
    settings = options.rule, options.rules, options.select, options.remove
    if not extractors and all(each is None for each in settings):
        return None
    from streamx.rules.registry import Registry

    return Registry(options, extractors)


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
