"""The library's calls for one page."""

from io import BytesIO, TextIOBase
from typing import TYPE_CHECKING, Unpack

from streamx.article import Article
from streamx.extractor import Extractor
from streamx.options import OptionKeywords, Options
from streamx.page import Page, Readable

if TYPE_CHECKING:
    from streamx.selection.scored import ScoredElement

type Html = str | bytes | bytearray | memoryview | Readable


def extract(html: Html, url: str | None = None, **options: Unpack[OptionKeywords]) -> Article:
    """The main content and metadata of one page, given as text, bytes or a binary file."""
    return Extractor(Options(**options)).extract(as_page(html, url))


def density(
    html: Html, url: str | None = None, **options: Unpack[OptionKeywords]
) -> list[ScoredElement]:
    """Every element of a page with its text densities, in document order."""
    return Extractor(Options(**options)).density(as_page(html, url))


def as_page(html: Html, url: str | None) -> Page:
    if isinstance(html, str):
        # The header outranks any `<meta charset>`, which no longer describes the text.
        body = BytesIO(html.encode(errors="replace"))
        return Page(body, url=url, content_type="text/html; charset=utf-8")
    if isinstance(html, bytes | bytearray | memoryview):
        return Page(BytesIO(html), url=url)
    if isinstance(html, TextIOBase) or not hasattr(html, "read"):
        raise TypeError(f"html must be str, bytes or a binary file, not {type(html).__name__}")
    return Page(html, url=url)
