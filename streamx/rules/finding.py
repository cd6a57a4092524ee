"""What a rule or a site extractor found, and how that overrides the general result."""

from collections.abc import Mapping
from typing import Any

from streamx.article import Article
from streamx.metadata.dates import parse_date
from streamx.metadata.names import split_names
from streamx.metadata.urls import absolute
from streamx.selection.spans import Selection

# The fields that fill each of a record's own, in lower case. The first that has a value counts.
TEXT_FIELDS = ("document", "articlebody", "text")
_SOURCES = {
    "language": ("inlanguage", "language"),
    "title": ("name", "headline", "title"),
    "authors": ("author", "authors", "creator", "byline"),
    "published": ("datepublished", "published", "datecreated", "created"),
    "modified": ("datemodified", "modified", "updated"),
    "description": ("description",),
    "site_name": ("publisher", "site_name"),
    "image": ("image",),
    "categories": ("articlesection", "categories", "category", "section"),
    "tags": ("keywords", "tags"),
}
_MAX_DATE_LENGTH = 200


class Finding:
    """One record. `name` is for its `strategy`; without a `selection`, the general one stands."""

    def __init__(
        self,
        name: str = "",
        selection: Selection | None = None,
        metadata: Mapping[str, Any] | None = None,
        fields: dict[str, Any] | None = None,
    ) -> None:
        self.name = name
        self.selection = selection
        self.metadata = metadata
        self.fields = fields

    def override(self, article: Article, base: str | None) -> None:
        article.fields = self.fields
        article.strategy = self.name
        if not self.metadata:
            return
        given = {name.lower(): value for name, value in self.metadata.items()}
        for target, sources in _SOURCES.items():
            for source in sources:
                texts = _texts(given.get(source))
                if texts and (value := _value(article, target, texts, base)):
                    setattr(article, target, value)
                    break


def _texts(value: object) -> list[str]:
    values = value if isinstance(value, list | tuple) else [value]
    lines = (line for each in values if isinstance(each, str) for line in each.splitlines())
    return [" ".join(line.split()) for line in lines if line.strip()]


def _value(
    article: Article, target: str, texts: list[str], base: str | None
) -> str | list[str] | None:
    match target:
        case "published" | "modified":
            dates = (_date(text, getattr(article, target), article.language) for text in texts)
            return next(filter(None, dates), None)
        case "authors":
            return list(
                dict.fromkeys(name for text in texts for name in split_names(text) or [text])
            )
        case "categories" | "tags":
            names = texts if len(texts) > 1 else map(str.strip, texts[0].split(","))
            return list(dict.fromkeys(filter(None, names)))
        case "description":
            return " ".join(texts)
        case "image":
            return absolute(texts[0], base)
        case _:
            return texts[0]


def _date(text: str, general: str | None, language: str | None) -> str | None:
    """03/04/2024 is read as the general extractor read it, or else by the page's language."""
    is_american = language in (None, "en", "en-US")
    usual, other = (
        parse_date(text[:_MAX_DATE_LENGTH], it) for it in (is_american, not is_american)
    )
    return other if other and general and general.startswith(other) else usual


def is_absorbed(name: str) -> bool:
    """Whether a field of this name fills one of the record's own."""
    name = name.lower()
    return name in TEXT_FIELDS or any(name in sources for sources in _SOURCES.values())
