"""Drops the paragraphs that a crawl keeps repeating: disclaimers, author notes, mirrored pages."""

from dataclasses import replace
from hashlib import blake2b

from streamx.article import Article
from streamx.errors import Filtered
from streamx.filters.paragraphs import keep_paragraphs
from streamx.options import Options
from streamx.render.words import count_words, reading_minutes

# A text is forgotten once between one and two times this many others have come since it last did.
GENERATION_SIZE = 32_768


class Deduplicator:
    """Give it the pages in input order. Checkpoints pickle it, so it holds plain data only."""

    def __init__(self, options: Options) -> None:
        self.dropped = 0  # paragraphs, not counting those of a page that was dropped as a copy
        self._content = options.content
        self._min_size = options.dedupe_min_size
        self._repetitions = options.dedupe_repetitions
        self._recent: dict[int, int] = {}
        self._older: dict[int, int] = {}

    def apply(self, article: Article) -> Article:
        """The article without its repeated paragraphs. Raises `Filtered` for a repeated page."""
        if self._is_repeat(article.text, b"page"):
            raise Filtered("duplicate", "its whole text has been seen too often")
        lost_words = 0

        def keeps(paragraph: str) -> bool:
            nonlocal lost_words
            if not self._is_repeat(paragraph, b"paragraph"):
                return True
            self.dropped += 1
            lost_words += count_words(paragraph)
            return False

        text = keep_paragraphs(article.text, self._content, keeps)
        if article.text and not text:
            raise Filtered("duplicate", "all of its paragraphs have been seen too often")
        words = count_words(text) if self._content == "text" else article.word_count - lost_words
        words = max(words, 0)
        rest = replace(article, text=text, word_count=words, reading_minutes=reading_minutes(words))
        if article.comments:
            rest.comments = keep_paragraphs(article.comments, self._content, keeps)
        if article.blocks:
            rest.blocks = [
                block for block in article.blocks if not self._is_repeat(block["text"], b"block")
            ]
        return rest

    def _is_repeat(self, text: str, kind: bytes) -> bool:
        """Counts a sighting. The first one is no repetition."""
        if len(text) <= self._min_size:
            return False
        text = " ".join(text.split())
        if len(text) <= self._min_size:
            return False
        key = int.from_bytes(blake2b(text.encode(), digest_size=8, person=kind).digest())
        earlier = self._recent.get(key) or self._older.get(key, 0)
        self._recent[key] = earlier + 1
        if len(self._recent) >= GENERATION_SIZE:
            self._older, self._recent = self._recent, {}
        return earlier > self._repetitions
