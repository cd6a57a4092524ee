"""One web page on its way out."""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any

from streamx.page import Source


@dataclass(slots=True, kw_only=True)
class Article:
    """The main content and metadata of a page. See docs/record.md for each field."""

    id: str | None = None
    url: str | None = None
    title: str | None = None
    authors: list[str] = field(default_factory=list)
    published: str | None = None
    modified: str | None = None
    description: str | None = None
    language: str | None = None
    site_name: str | None = None
    domain: str | None = None
    canonical_url: str | None = None
    image: str | None = None
    favicon: str | None = None
    categories: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    text: str = ""
    word_count: int = 0
    reading_minutes: int = 0
    strategy: str = ""
    page_type: str | None = None
    confidence: float | None = None
    density: dict[str, float] | None = None
    source: Source = field(default_factory=Source)
    # In the record only when asked for, or when a rule ran.
    fields: dict[str, Any] | None = None
    comments: str | None = None
    blocks: list[dict[str, Any]] | None = None
    meta_tags: list[dict[str, str]] | None = None
    json_ld: list[Any] | None = None
    timing: dict[str, float] | None = None

    def to_dict(self) -> dict[str, Any]:
        """The record that the command writes, as plain data."""
        record = dict(zip(_ALWAYS, _always_of(self), strict=True))
        record["source"] = {name: getattr(self.source, name) for name in _SOURCE}
        for name in _OPTIONAL:
            if (value := getattr(self, name)) is not None:
                record[name] = value
        return record


_OPTIONAL = ("fields", "comments", "blocks", "meta_tags", "json_ld", "timing")
_ALWAYS = tuple(each.name for each in fields(Article) if each.name not in _OPTIONAL)
_always_of = attrgetter(*_ALWAYS)
_SOURCE = tuple(each.name for each in fields(Source))
