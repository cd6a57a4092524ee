"""One web page on its way in: its bytes and where they came from."""

from dataclasses import dataclass, field
from typing import Protocol


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


@dataclass(slots=True)
class Source:
    """Where a page was read from."""

    path: str | None = None
    offset: int | None = None
    crawled_at: str | None = None
    truncated: str | None = None


@dataclass(slots=True)
class Page:
    """`body` gives the page's bytes once, free of any transfer or content encoding."""

    body: Readable
    id: str | None = None
    url: str | None = None
    content_type: str | None = None
    source: Source = field(default_factory=Source)
