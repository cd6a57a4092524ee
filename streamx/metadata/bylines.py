"""The names that a page shows as its authors'."""

from typing import Final, final

from mypy_extensions import i64

from streamx.metadata import vocabulary
from streamx.metadata.names import has_given_name, looks_like_name, split_names
from streamx.metadata.vicinity import MAX_LINE, Vicinity
from streamx.scan import flags
from streamx.scan.outline import Block, Element, Outline

_MAX_TRIES: Final = 8
_MAX_INLINE_ELEMENTS: Final[i64] = 60
_CLOSEST_LINES: Final = 8
_MAX_BARE_LINE: Final = 80
_LIST_GOES_ON: Final = (",", "&", "and ", "und ", "et ", "y ")
_META: Final[i64] = flags.NAMED_AUTHOR | flags.NAMED_META | flags.NAMED_DATE
_OPENERS: Final = frozenset(
    word.title() for word in vocabulary.BY | vocabulary.ROLES | vocabulary.CREDITS
)


@final
class Bylines:
    def __init__(self, outline: Outline, vicinity: Vicinity) -> None:
        self._outline: Final = outline
        self._vicinity: Final = vicinity

    def credited(self) -> list[str]:
        """After "By" or "Author:", near the headline."""
        for block in self._vicinity.lines():
            if names := self._credited_in(block):
                return names
        return []

    def signature(self) -> list[str]:
        """The same further down. Several are a list of other pages'."""
        first: list[str] = []
        for block in self._vicinity.later_blocks():
            if block.chars > MAX_LINE or block.holder.flags & flags.NAMED_CARD:
                continue
            opener = block.text[: _first_word_length(block.text)]
            if opener in _OPENERS and self._vicinity.is_line(block):
                names = self._credited_in(block)
                if names and first and names != first:
                    return first if self._vicinity.is_forum else []
                first = first or names
        return first

    def bare(self) -> list[str]:
        """A name by the headline that nothing introduces."""
        for block in self._vicinity.lines()[:_CLOSEST_LINES]:
            if block.chars <= _MAX_BARE_LINE:
                for piece in block.text.replace("•", "\n").replace("·", "\n").split("\n"):
                    names = split_names(piece) if has_given_name(piece.strip()) else []
                    if names and looks_like_name(names[0]) and names[0].count(" ") < 3:
                        return names
        return []

    def named(self, must_be_near: bool) -> list[str]:
        """In the innermost elements whose class or id calls them an author."""
        vicinity = self._vicinity
        handles: list[str] = []
        tries = 0
        for element in self._outline.elements:
            if not element.own & flags.NAMED_AUTHOR or element.start < vicinity.start:
                continue
            if tries == _MAX_TRIES or (must_be_near and element.start > vicinity.end):
                break
            tries += 1
            if self._may_hold_name(element):
                names = split_names(self._outline.text_of(element).partition("\n")[0])
                if names and (looks_like_name(names[0]) or vicinity.is_forum):
                    return names
                if names and not handles and names[0].count(" ") < 2:
                    handles = names
        return handles

    def _may_hold_name(self, element: Element) -> bool:
        if not 0 < element.chars <= MAX_LINE * 5 or self._vicinity.is_elsewhere(element):
            return False
        for inner in self._outline.elements[element.index + 1 : element.end_index]:
            if inner.own & flags.NAMED_AUTHOR and inner.chars:
                return False
        return not element.own & flags.NAMED_DATE or element.tags == 0

    def _credited_in(self, block: Block) -> list[str]:
        """The name may be in the next block."""
        start = _credit_end(block.text, block.holder.flags & _META != 0)
        if start < 0:
            return []
        opens_line = start <= len("written by ")
        if start >= len(block.text):
            if block.index + 1 == len(self._outline.blocks):
                return []
            block, start = self._outline.blocks[block.index + 1], 0
        names = split_names(self._text_from(block, start))
        if not names or looks_like_name(names[0]):
            return names
        spaces = names[0].count(" ")
        if block.link_chars > 0 or block.holder.flags & _META:
            return names if spaces < 3 else []
        is_short = spaces == 0 or names[0].endswith(("Team", "Staff", "Redaktion"))
        return names[:1] if is_short and (opens_line or names[0].istitle()) else []

    def _text_from(self, block: Block, start: i64) -> str:
        """Up to the end of the line, or of the element that begins at `start` if one does."""
        position = block.start + start
        first = block.box.index + 1
        last = min(block.box.end_index, first + _MAX_INLINE_ELEMENTS)
        for element in self._outline.elements[first:last]:
            if position - 1 <= element.start <= position and position + 2 < element.end < block.end:
                end = element.end - block.start
                if not block.text[end:].lstrip().startswith(_LIST_GOES_ON):
                    return block.text[start:end]
        return block.text[start:].partition("\n")[0]


def _first_word_length(text: str) -> i64:
    size: i64 = len(text)
    for index in range(size):
        code = ord(text[index])
        if code <= 32 or code == ord(":") or code == ord("："):
            return index
    return size


def _credit_end(text: str, is_meta: bool) -> i64:
    """Where the name starts, after words such as "Posted by". -1 if there are none."""
    position: i64 = 0
    previous = ""
    for token in text.replace("\n", " ").replace("：", " ").lower().split(" "):
        word = token.removesuffix(":")
        position += len(token) + 1
        is_in_sentence = previous.isalpha() and previous not in vocabulary.CREDITS
        if word in vocabulary.BY:
            if previous not in vocabulary.OTHER_CREDITS and (is_meta or not is_in_sentence):
                return position
        elif word in vocabulary.ROLES and (not is_in_sentence or previous == "the"):
            is_label = text[position - 2 : position].strip().endswith((":", "："))
            if is_label or len(token) == len(text):
                return position
        previous = word
    return -1
