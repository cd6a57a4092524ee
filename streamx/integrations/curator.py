"""streamx in place of NeMo Curator's `TrafilaturaExtractor`."""

from dataclasses import fields
from functools import cached_property
from typing import Any

from streamx.api import as_page
from streamx.errors import PageSkipped, UsageError
from streamx.extractor import Extractor
from streamx.filters.duplicates import Deduplicator
from streamx.filters.stop_words import stop_share
from streamx.options import Options

# Languages that have no stop words to count, by CLD2's name and by code
_UNSPACED_NAMES = frozenset(
    """chinese chineset chinese_t japanese korean thai laothian khmer burmese tibetan
    zh ja ko th lo km my bo""".split()  # noqa: SIM905
)
# trafilatura's keywords that are ours by another name
_RENAMED = {"target_language": "languages", "output_format": "content"}
# These choose among trafilatura's algorithms, or its metadata, which a list of paragraphs lacks.
_WITHOUT_EFFECT = ("fast", "no_fallback", "with_metadata")


class StreamxExtractor:
    """Takes Curator's parameters. Further keywords are trafilatura's, or streamx's options.

    It remembers paragraphs from call to call, so give each thread its own.
    """

    def __init__(
        self,
        required_stopword_density: float = 0.32,
        min_extracted_size: int = 250,
        min_extracted_comm_size: int = 1,
        min_output_size: int = 1,
        min_output_comm_size: int = 1,
        max_tree_size: int | None = None,
        min_duplcheck_size: int = 100,
        max_repetitions: int = 2,
        **extract_kwargs: Any,
    ) -> None:
        self.required_stopword_density = required_stopword_density
        self.min_extracted_size = min_extracted_size
        self.min_extracted_comm_size = min_extracted_comm_size
        self.min_output_size = min_output_size
        self.min_output_comm_size = min_output_comm_size
        self.max_tree_size = max_tree_size
        self.min_duplcheck_size = min_duplcheck_size
        self.max_repetitions = max_repetitions
        self.extract_kwargs = extract_kwargs
        settings: dict[str, Any] = {
            "retry_size": min_extracted_size,
            "dedupe_min_size": min_duplcheck_size,
            "dedupe_repetitions": max_repetitions,
        }
        self._options = Options(**settings | _translated(extract_kwargs))
        self._deduplicator = Deduplicator(self._options)

    def extract_text(
        self, html: str, stop_words: frozenset[str], language: str
    ) -> list[str] | None:
        """The page's paragraphs that have enough stop words, or None if there are none.

        `language` is a name such as "ENGLISH". Words are matched exactly, as Curator does.
        """
        paragraphs = [line for line in self._text(html).split("\n") if line.strip()]
        if self.max_tree_size is not None and len(paragraphs) > self.max_tree_size:
            return None
        if language.lower() not in _UNSPACED_NAMES:
            density = self.required_stopword_density
            stop_words = frozenset(stop_words)
            paragraphs = [
                each for each in paragraphs if stop_share(each.split(), stop_words) >= density
            ]
        return paragraphs or None

    def __getstate__(self) -> dict[str, Any]:
        """Pipelines pickle their stages. Each worker loads an extractor of its own."""
        return {name: value for name, value in vars(self).items() if name != "_extractor"}

    @cached_property
    def _extractor(self) -> Extractor:
        return Extractor(self._options)

    def _text(self, html: str) -> str:
        try:
            article = self._extractor.extract(as_page(html, self.extract_kwargs.get("url")))
            if self._options.dedupe:
                article = self._deduplicator.apply(article)
        except PageSkipped:
            return ""
        comments = article.comments or ""
        if len(comments) < self.min_extracted_comm_size:
            comments = ""
        if len(article.text) < self.min_output_size and len(comments) < self.min_output_comm_size:
            return ""
        return f"{article.text}\n{comments}"


def _translated(keywords: dict[str, Any]) -> dict[str, Any]:
    given = {
        _RENAMED.get(name, name): value for name, value in keywords.items() if value is not None
    }
    for name in ("url", *_WITHOUT_EFFECT):
        given.pop(name, None)
    settings: dict[str, Any] = {"dedupe": given.pop("deduplicate", True)}
    if given.pop("include_comments", True):
        settings["include"] = ("comments",)
    if not given.pop("include_tables", True):
        settings["remove"] = "table"
    for favor in ("precision", "recall"):
        if given.pop(f"favor_{favor}", False):
            settings["favor"] = favor
    if given.get("content") == "txt":
        del given["content"]
    for markup in ("formatting", "links", "images"):
        if given.pop(f"include_{markup}", False):
            settings["content"] = "markdown"
            if markup != "formatting":
                settings[markup] = True
    if unknown := given.keys() - {each.name for each in fields(Options)}:
        raise UsageError(f"no such option: {', '.join(sorted(unknown))}")
    return settings | given
