"""The filters that judge one page by itself: language, stop words and size."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from streamx.article import Article
from streamx.errors import Filtered
from streamx.filters.stop_words import bare_words, stop_list, stop_share
from streamx.options import Options
from streamx.render.text import render_text
from streamx.scan import tags
from streamx.selection.spans import Selection, Span


class PageFilters:
    """They work on the selection, before it is rendered, so every format loses the same text.

    `drops` counts the paragraphs that they drop, by reason.
    """

    def __init__(self, options: Options, drops: Counter[str]) -> None:
        self._options = options
        self._drops = drops
        self._languages: set[str] = set()
        if options.languages:
            from streamx.filters.language import wanted_code

            self._languages = {wanted_code(name) for name in options.languages}

    def apply(self, article: Article, selection: Selection, general: Selection) -> Selection:
        """What is left of a selection. `general` is the one that holds the page's comments.

        Corrects the article's language, and raises `Filtered` if the page is to be dropped.
        """
        options = self._options
        if options.detect_language or options.languages or options.stopword_density:
            code = self._check_language(article, selection)
            if options.stopword_density and (stop_words := stop_list(code)):
                selection = self._keep_prose(selection, stop_words, options.stopword_density)
        self._check_size(article, selection, general)
        return selection

    def _check_language(self, article: Article, selection: Selection) -> str:
        from streamx.filters.language import code_of, identify

        language = identify(" ".join(span.text() for span in selection.spans), article.language)
        if self._options.detect_language or self._languages:
            article.language = language
        code = code_of(language or "")
        if self._languages and code not in self._languages:
            wanted = " or ".join(sorted(self._languages))
            raise Filtered("language", f"its language is {language or 'unknown'}, not {wanted}")
        return code

    def _keep_prose(
        self, selection: Selection, stop_words: frozenset[str], density: float
    ) -> Selection:
        kept: list[Span] = []
        for spans in _paragraphs(selection.spans):
            words = bare_words(" ".join(span.text() for span in spans))
            if stop_share(words, stop_words) >= density:
                kept += spans
            else:
                self._drops["stop-words"] += 1
        if not kept:
            raise Filtered("stop-words", f"no paragraph has a stop-word share of {density:g}")
        prose = Selection(selection.outline, kept, selection.strategy)
        prose.scores = selection.scores
        prose.confidence = selection.confidence
        return prose

    def _check_size(self, article: Article, selection: Selection, general: Selection) -> None:
        least_text = self._options.min_text_size
        least_comments = self._options.min_comments_size
        if least_comments:
            if len(render_text(general.outline, general.comments)) >= least_comments:
                return
            if article.comments:
                article.comments = ""
                self._drops["short-comments"] += 1
        if (
            least_text
            and (size := len(render_text(selection.outline, selection.spans))) < least_text
        ):
            raise Filtered("too-short", f"its text has {size} characters, under {least_text}")


def _paragraphs(spans: list[Span]) -> Iterator[list[Span]]:
    """A table's row counts as one, so that its columns stay in line."""
    for _, group in groupby(spans, _paragraph_key):
        yield list(group)


def _paragraph_key(span: Span) -> tuple[str, int]:
    box = span.block.box
    is_whole_cell = box.tag.number == tags.CELL.number and box.end_block - box.first_block == 1
    return ("row", box.parent) if is_whole_cell else ("block", span.block.index)
