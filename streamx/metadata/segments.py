"""A declared title, cut at the marks that sites put between a title and their own name."""

from typing import Final, final

from librt.strings import isalnum
from mypy_extensions import i32, i64

from streamx.metadata.claims import Claim
from streamx.metadata.plain import letters
from streamx.metadata.site import Site

_MAX_SEGMENTS: Final = 8
# A site's name that nothing else confirms has at most this many words.
_MAX_NAME_WORDS: Final = 4
_FIRST_IDEOGRAPHIC: Final[i32] = 0x2E80


@final
class Segments:
    def __init__(self, claim: Claim, site: Site) -> None:
        self.origin: Final = claim.origin
        self.text: Final = claim.value
        self._site: Final = site
        self._starts: Final[list[int]] = [0]
        self._ends: Final[list[int]] = []
        self._cut(claim.value)
        self._keys: Final = [letters(self._part(n, n)) for n in range(len(self._starts))]
        self._key: Final = "".join(self._keys)
        self._lower: Final = claim.value.lower()
        self._title: str | None = None

    def may_have_title(self, text: str) -> bool:
        """A quick test, which most of a page's blocks fail."""
        return 2 < len(text) <= len(self.text) + 8 and text[1:6].lower() in self._lower

    def has_title(self, key: str) -> bool:
        """Whether some segments in a row have these letters."""
        if not key or key not in self._key:
            return False
        for first in range(len(self._keys)):
            joined = ""
            for segment in self._keys[first:]:
                joined += segment
                if joined == key:
                    return True
        return False

    def opens_with(self, key: str) -> bool:
        """Whether these letters start the title, or are most of it."""
        title = letters(self.title())
        return key.startswith(title) or title.startswith(key) or self._key.startswith(key)

    def title(self) -> str:
        """Without the site's name and sections."""
        if self._title is None:
            self._title = self._trim()
        return self._title

    def site_name(self, title: str) -> str:
        last = len(self._keys) - 1
        key = letters(title)
        outer = [self._part(n, n) for n in (last, 0) if last and self._keys[n] not in key]
        for name in outer:
            if self._site.resembles(name):
                return name
        return outer[0] if outer and key in self._key and _is_name(outer[0]) else ""

    def without_site(self) -> str:
        """Without a last segment that is the site's name."""
        last = len(self._keys) - 1
        return (
            self._part(0, last - 1)
            if last and self._site.is_named(self._part(last, last))
            else self.text
        )

    def _trim(self) -> str:
        first = 0
        last = len(self._keys) - 1
        for index in range(last, 0, -1):
            if self._site.resembles(self._part(index, index)):
                last = index - 1
        if last > 0 and self._site.is_named(self._part(0, 0)):
            first = 1
        is_trimmed = last - first < len(self._keys) - 1
        # A bar parts a title from the rest. A dash may be the title's own.
        runs: list[str] = []
        start = first
        for index in range(first, last + 1):
            if index == last or not self._is_dash_after(index):
                runs.append(self._part(start, index))
                start = index + 1
        if len(runs) > 1:
            is_label = (
                runs[0].count(" ") < 2 and len(runs[0]) * 3 < len(runs[-1]) and not is_trimmed
            )
            return runs[-1] if is_label or "»" in self.text[: self._starts[1]] else runs[0]
        if not is_trimmed and last > 0 and self.origin == "title element":
            tail = self._part(last, last)
            if _is_name(tail) and len(tail) < self._starts[last]:
                last -= 1
        return self._part(first, last)

    def _is_dash_after(self, index: int) -> bool:
        return self.text[self._ends[index] : self._starts[index + 1]].strip() in "--–—/"

    def _part(self, first: int, last: int) -> str:
        return self.text[self._starts[first] : self._ends[last]]

    def _cut(self, text: str) -> None:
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
    if code < 128:
        return not isalnum(code) and code != 32 and chr(code) in "|-/:_>~"
    return chr(code) in "–—·•»«›‹｜－⋆★"


def _parts_words(text: str, start: i64, end: i64) -> bool:
    """Separators have a space on each side, except in scripts that use none."""
    before: i32 = ord(text[start - 1])
    after: i32 = ord(text[end])
    mark = text[start:end]
    if before == 32 and after == 32:
        return mark != ":"  # French sets a colon between spaces
    is_unspaced = before >= _FIRST_IDEOGRAPHIC or after >= _FIRST_IDEOGRAPHIC
    return mark == "|" or mark == "｜" or (is_unspaced and mark in "_-－")


def _is_name(text: str) -> bool:
    return text.count(" ") < _MAX_NAME_WORDS and (not text[:1].islower() or "." in text)
