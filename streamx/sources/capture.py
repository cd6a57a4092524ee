"""What reading an input gives: pages that are not decoded yet, and records that hold none."""

from dataclasses import dataclass, field
from typing import NamedTuple

from streamx.errors import Filtered, PageSkipped
from streamx.page import Source
from streamx.sources.payload import Payload


class Position(NamedTuple):
    """A place in an archive where reading can start again."""

    offset: int  # in the file: of the record, or of the compressed member that it starts in
    skip: int  # decompressed bytes from there to the record


START = Position(0, 0)
# What any page costs beyond its bytes, and what a skipped record does, in bytes of HTML.
_PAGE_WEIGHT = 16 * 1024
_SKIP_WEIGHT = 1024


@dataclass(slots=True, kw_only=True)
class Capture:
    """A page as it was stored. It pickles, so another process can decode and extract it."""

    payload: Payload
    source: Source
    id: str | None = None
    url: str | None = None
    content_type: str | None = None
    encodings: str = ""  # what the transfer and content encoding headers claim, in lower case
    position: Position | None = None  # None for a page that is a file of its own

    @property
    def weight(self) -> int:
        return len(self.payload) + _PAGE_WEIGHT

    def explain(self, error: Exception) -> Skipped:
        """Whatever went wrong with this page costs this page alone."""
        if not isinstance(error, PageSkipped):
            detail = " ".join(f"{type(error).__name__}: {error}".split()).rstrip(":")
            return self.skipped("error", f"extraction failed with {detail}", fault=True)
        # An archive is expected to hold other things than pages; a file given as a page is not.
        expected = error.reason == "not-html" and self.position is not None
        routine = expected or isinstance(error, Filtered)
        return self.skipped(error.reason, error.detail, fault=not routine)

    def skipped(self, reason: str, detail: str, *, fault: bool) -> Skipped:
        return Skipped(
            reason=reason,
            detail=detail,
            path=self.source.path,
            offset=None if self.position is None else self.position.offset,
            id=self.id,
            url=self.url,
            fault=fault,
        )


@dataclass(slots=True, kw_only=True)
class Skipped:
    """A record or a span of an input that gave no page. See docs/crawls.md for the reasons.

    `fault` tells damage and broken limits from routine skips, such as an image in a crawl.
    `recovered` marks damage that cost nothing: the record is still read, and counts only once.
    """

    reason: str
    detail: str
    path: str | None = None
    offset: int | None = None
    id: str | None = None
    url: str | None = None
    fault: bool = False
    recovered: bool = False
    position: Position | None = field(default=None, repr=False, compare=False)

    @property
    def weight(self) -> int:
        return _SKIP_WEIGHT

    def __str__(self) -> str:
        place = self.path or "standard input"
        if self.offset is not None:
            place += f": offset {self.offset}"
        if self.url and self.url != self.path:
            place += f": {self.url}"
        return f"{place}: {self.detail}"


type Item = Capture | Skipped
