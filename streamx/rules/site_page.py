"""What a site extractor is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from io import BytesIO
from typing import Any

import orjson

from streamx.options import Options
from streamx.page import Page, Readable
from streamx.rules import excerpts
from streamx.rules.finding import Finding
from streamx.rules.plugins import SiteExtractor
from streamx.rules.recording import Node, Recording
from streamx.scan.decoding import Utf8Reader
from streamx.scan.scanner import Scan
from streamx.selection.spans import Selection

_METADATA = ("title", "authors", "published", "modified", "description", "categories", "tags")


@dataclass(slots=True, kw_only=True)
class SiteContent:
    """Whatever is left out comes from the general extractor.

    The content is `elements` of the page less those in `without`, or else `html`, or else `text`.
    """

    elements: Sequence[Node] = ()
    without: Sequence[Node] = ()
    html: str | None = None
    text: str | None = None
    title: str | None = None
    authors: Sequence[str] = ()
    published: str | None = None
    modified: str | None = None
    description: str | None = None
    categories: Sequence[str] = ()
    tags: Sequence[str] = ()
    fields: dict[str, Any] = field(default_factory=dict)


def source_of(page: Page, options: Options) -> str:
    """A page's markup as text, decoded as the pass decodes it."""
    reader = Utf8Reader(page, options.max_page_size, options.max_seconds)
    utf8 = b"".join(iter(lambda: reader.read(-1), b""))
    if reader.error is not None:
        raise reader.error
    return utf8.decode("utf-8-sig", "replace")


class _Copying:
    def __init__(self, body: Readable) -> None:
        self.copy = BytesIO()
        self._body = body

    def read(self, size: int, /) -> bytes:
        chunk = self._body.read(size)
        self.copy.write(chunk)
        return chunk


class SitePage:
    """A page after the pass."""

    def __init__(self, visit: PluginRun, found: Scan) -> None:
        self._visit = visit
        self._head = found.head
        self.url = found.url
        self.json_ld: list[dict[str, Any]] = found.head.linked_data().nodes

    def select(self, css: str) -> list[Node]:
        """The elements that match, in document order."""
        return self._visit.listener.select(css)

    def meta(self, name: str) -> str | None:
        """The content of the first meta tag with this name or property."""
        return self._head.meta(name.lower()) or None

    @property
    def html(self) -> str:
        """The page's source, which is kept only for an extractor that sets `needs_html`."""
        return self._visit.source()


class PluginRun:
    """The site extractors on one page. The pass reads `page`, and `listener` follows it."""

    def __init__(self, page: Page, options: Options, needs_html: bool) -> None:
        self.listener = Recording()
        self._copying = _Copying(page.body) if needs_html else None
        self.page = replace(page, body=self._copying) if self._copying else page
        self._options = options

    def source(self) -> str:
        if self._copying is None:
            raise AttributeError("page.html is kept only if the extractor sets needs_html = True")
        again = replace(self.page, body=BytesIO(self._copying.copy.getvalue()))
        return source_of(again, self._options)

    def finding(self, extractor: SiteExtractor, found: Scan) -> Finding | None:
        """Raises whatever the extractor does."""
        self.listener.outline = found.outline
        page = SitePage(self, found)
        if not extractor.accepts(page.url, page.json_ld):
            return None
        if (content := extractor.extract(page)) is None:
            return None
        if not isinstance(content, SiteContent):
            raise TypeError(f"extract() returned {type(content).__name__}, not SiteContent or None")
        # A value that cannot be written must fail here, where the page can still be saved.
        metadata = {name: getattr(content, name) for name in _METADATA}
        [[[metadata, fields]]] = orjson.loads(orjson.dumps([[[metadata, dict(content.fields)]]]))
        selection = self._selection(content, extractor.name)
        return Finding(
            extractor.name, selection if selection.spans else None, metadata, fields or None
        )

    def _selection(self, content: SiteContent, name: str) -> Selection:
        if content.elements:
            return self.listener.selection(content.elements, content.without, name)
        if content.html:
            return excerpts.selection_of_html(content.html, name, self._options)
        return excerpts.selection_of_text(content.text or "", name)
