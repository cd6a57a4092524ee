"""A declared title, cut at the marks that sites put between a title and their own name."""

from typing import Final, final

from librt.strings import isalnum
from mypy_extensions import i32, i64

from streamx.metadata.claims import Claim
from streamx.metadata.plain import FIRST_IDEOGRAPHIC, letters, words
from streamx.metadata.site import Site

_SEPARATORS: Final = "|-/:_>~–—·•»«›‹｜－⋆★"
_DASHES: Final = ("-", "--", "–", "—", "/")
_MAX_SEGMENTS: Final = 8
# A site's name that nothing else confirms has at most this many words.
_MAX_NAME_WORDS: Final = 4


@final
class Segments:
    """Most titles equal the headline, so nothing is worked out before it is asked for."""

    def __init__(self, claim: Claim, site: Site) -> None:
        self.origin: Final = claim.origin
        self.text: Final = claim.value.strip("| ") or claim.value
        self._site: Final = site
        self._starts: Final[list[int]] = []
        self._ends: Final[list[int]] = []
        self._keys: Final[list[str]] = []
        self._title = ""
        self._words: Final[set[str]] = set()

    def has_title(self, key: str) -> bool:
        """Whether some segments in a row have these letters."""
        keys = self._segment_keys()
        for first in range(len(keys)):
            end = 0
            for segment in keys[first:]:
                if not segment or not key[end:].startswith(segment):
                    break
                end += len(segment)
                if end == len(key):
                    return True
        return False

    def opens_with(self, key: str) -> bool:
        """Whether these letters start where the text or its title does."""
        title = letters(self.title())
        if key.startswith(title) or title.startswith(key):
            return True
        return self.puts_title_first() and "".join(self._segment_keys()).startswith(key)

    def puts_title_first(self) -> bool:
        """A trail of guillemets leads from the site to the title."""
        return " » " not in self.text

    def title(self) -> str:
        """Without the site's name and sections."""
        self._title = self._title or self._trim() or self.text
        return self._title

    def title_words(self) -> set[str]:
        if not self._words:
            self._words.update(words(self.title()))
        return self._words

    def without_site(self) -> str:
        """Without a last segment that is the site's name."""
        last = self._last()
        return (
            self._part(0, last - 1)
            if last and self._site.resembles(self._part(last, last))
            else self.text
        )

    def site_name(self, title: str) -> str:
        last = self._last()
        if last == 0:
            return ""
        key = letters(title)
        keys = self._segment_keys()
        outer = [self._part(index, index) for index in (last, 0) if keys[index] not in key]
        for name in outer:
            if self._site.resembles(name):
                return name
        return outer[0] if outer and key in "".join(keys) and _is_name(outer[0]) else ""

    def _trim(self) -> str:
        last = self._last()
        for index in range(last, 0, -1):
            if self._site.resembles(self._part(index, index)):
                last = index - 1
        first = 1 if last > 0 and self._site.is_named(self._part(0, 0)) else 0
        has_lost_site = last - first < self._last()
        # A bar parts a title from the rest. A dash may be the title's own.
        runs: list[str] = []
        start = first
        for index in range(first, last + 1):
            if index == last or self._separator_after(index) not in _DASHES:
                runs.append(self._part(start, index))
                start = index + 1
        if len(runs) > 1:
            is_label = runs[0].count(" ") < 2 and len(runs[0]) * 3 < len(runs[-1])
            leads_to_title = (is_label and not has_lost_site) or self._separator_after(0) == "»"
            return runs[-1] if leads_to_title else runs[0]
        if not has_lost_site and last > 0 and self.origin == "title element":
            tail = self._part(last, last)
            if _is_name(tail) and len(tail) < self._starts[last]:
                last -= 1
        return self._part(first, last)

    def _separator_after(self, index: int) -> str:
        return self.text[self._ends[index] : self._starts[index + 1]].strip()

    def _part(self, first: int, last: int) -> str:
        return self.text[self._starts[first] : self._ends[last]]

    def _segment_keys(self) -> list[str]:
        if not self._keys:
            self._keys.extend([letters(self._part(n, n)) for n in range(self._last() + 1)])
        return self._keys

    def _last(self) -> int:
        if not self._starts:
            self._cut(self.text)
        return len(self._starts) - 1

    def _cut(self, text: str) -> None:
        self._starts.append(0)
        size: i64 = len(text)
        index: i64 = 1
        while index < size - 1 and len(self._starts) < _MAX_SEGMENTS:
            end = index
            while end < size - 1 and _is_separator(ord(text[end])):
                end += 1
            if end > index and _parts_words(text, index, end):
                self._ends.append(index - 1 if ord(text[index - 1]) == 32 else index)
                self._starts.append(end + 1 if ord(text[end]) == 32 else end)
                end += 1
            index = end + 1
        self._ends.append(size)


def _is_separator(code: i32) -> bool:
    return code != 32 and not isalnum(code) and chr(code) in _SEPARATORS


def _parts_words(text: str, start: i64, end: i64) -> bool:
    """Separators have a space on each side, except in scripts that use none."""
    before: i32 = ord(text[start - 1])
    after: i32 = ord(text[end])
    mark = text[start:end]
    if before == 32 and after == 32:
        return mark != ":"  # French sets a colon between spaces
    is_unspaced = before >= FIRST_IDEOGRAPHIC or after >= FIRST_IDEOGRAPHIC
    return mark == "|" or mark == "｜" or (is_unspaced and mark in "_-－")


def _is_name(text: str) -> bool:
    return text.count(" ") < _MAX_NAME_WORDS and (not text[:1].islower() or "." in text)
