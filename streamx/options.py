"""Every setting of an extraction. The command's flags and the library's keywords end here."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from os import PathLike
from typing import Literal, TypedDict, get_args

from streamx.errors import UsageError

Strategy = Literal["auto", "cetd", "cetd-article", "paragraphs"]
Content = Literal["text", "markdown", "html", "original"]
Favor = Literal["balance", "precision", "recall"]
Parser = Literal["lxml", "html5lib"]
Extra = Literal["meta_tags", "json_ld", "timing", "comments", "blocks"]
type FilePath = str | PathLike[str]

MEGABYTE = 1024 * 1024


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """See docs/library.md for what each setting does."""

    # Selection
    strategy: Strategy = "auto"
    favor: Favor = "balance"
    model: FilePath | None = None
    retry_size: int = 250
    remove_exact: bool = True
    remove_partial: bool = True
    parser: Parser = "lxml"
    # Output
    content: Content = "text"
    links: bool = False
    images: bool = False
    dirty: bool = False
    include: Collection[Extra] = ()
    metadata_only: bool = False
    # Site rules
    rule: FilePath | None = None
    rules: FilePath | None = None
    site_extractors: bool = True
    select: str | None = None
    remove: str | None = None
    first: bool = False
    # Corpus filters
    stopword_density: float | None = None
    languages: Collection[str] = ()
    detect_language: bool = False
    min_text_size: int = 0
    min_comments_size: int = 0
    max_elements: int | None = None
    dedupe: bool = False
    dedupe_min_size: int = 100
    dedupe_repetitions: int = 2
    # Limits
    max_page_size: int = 128 * MEGABYTE
    max_depth: int = 4096
    max_seconds: float = 30.0
    max_header_size: int = MEGABYTE

    def __post_init__(self) -> None:
        # Tuples keep the options hashable, so that equal ones can share an extractor.
        object.__setattr__(self, "include", _names(self.include))
        object.__setattr__(self, "languages", _names(self.languages))
        _require_choice("strategy", self.strategy, get_args(Strategy))
        _require_choice("content", self.content, get_args(Content))
        _require_choice("favor", self.favor, get_args(Favor))
        _require_choice("parser", self.parser, get_args(Parser))
        for extra in self.include:
            _require_choice("an extra field", extra, get_args(Extra))
        if self.links and self.content == "text":
            raise UsageError("links need content markdown or html")
        if self.images and self.content == "text":
            raise UsageError("images need content markdown, html or original")
        if self.dirty and self.content != "original" and self.strategy != "paragraphs":
            raise UsageError("dirty needs content original or strategy paragraphs")
        for name in _POSITIVE:
            if (value := getattr(self, name)) is not None and not value > 0:
                raise UsageError(f"{name} must be above 0, not {value}")
        for name in _NOT_NEGATIVE:
            if (value := getattr(self, name)) < 0:
                raise UsageError(f"{name} must be 0 or more, not {value}")
        if self.stopword_density is not None and not 0 <= self.stopword_density <= 1:
            raise UsageError(f"stopword_density must be from 0 to 1, not {self.stopword_density}")

    @property
    def needs_markup(self) -> bool:
        return self.content != "text" or "blocks" in self.include

    @property
    def filters_text(self) -> bool:
        """Whether a filter is on that reads each page's text."""
        by_size = self.min_text_size or self.min_comments_size
        return bool(by_size or self.stopword_density or self.languages or self.detect_language)


class OptionKeywords(TypedDict, total=False):
    """The fields of `Options`, for type checkers to check keyword arguments against."""

    strategy: Strategy
    favor: Favor
    model: FilePath | None
    retry_size: int
    remove_exact: bool
    remove_partial: bool
    parser: Parser
    content: Content
    links: bool
    images: bool
    dirty: bool
    include: Collection[Extra]
    metadata_only: bool
    rule: FilePath | None
    rules: FilePath | None
    site_extractors: bool
    select: str | None
    remove: str | None
    first: bool
    stopword_density: float | None
    languages: Collection[str]
    detect_language: bool
    min_text_size: int
    min_comments_size: int
    max_elements: int | None
    dedupe: bool
    dedupe_min_size: int
    dedupe_repetitions: int
    max_page_size: int
    max_depth: int
    max_seconds: float
    max_header_size: int


_POSITIVE = ("max_page_size", "max_depth", "max_seconds", "max_header_size", "max_elements")
_NOT_NEGATIVE = (
    "retry_size",
    "min_text_size",
    "min_comments_size",
    "dedupe_min_size",
    "dedupe_repetitions",
)


def _names(values: Iterable[str]) -> tuple[str, ...]:
    """Names as people write them: a collection or "a, b", in any letter case."""
    if isinstance(values, str):
        values = values.split(",")
    return tuple(sorted({value.strip().lower() for value in values} - {""}))


def _require_choice(name: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise UsageError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
