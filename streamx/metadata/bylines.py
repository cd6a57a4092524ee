"""The names that a page shows as its authors'."""

from typing import Final, final

from librt.strings import isalpha
from mypy_extensions import i32, i64

from streamx.metadata import vocabulary
from streamx.metadata.names import has_given_name, looks_like_name, split_names
from streamx.metadata.vicinity import MAX_LINE, Vicinity
from streamx.scan import flags
from streamx.scan.letter_case import lower_case
from streamx.scan.outline import Block, Element, Outline

_MAX_TRIES: Final = 8
_MAX_INLINE_ELEMENTS: Final[i64] = 60
_MAX_BARE_LINE: Final = 80
_MAX_BY_LENGTH: Final[i64] = 5
_LIST_GOES_ON: Final = (",", "&", "and ", "und ", "et ", "y ")
_META: Final[i64] = flags.NAMED_AUTHOR | flags.NAMED_META | flags.NAMED_DATE
_NOT_A_BYLINE: Final[i64] = flags.NAMED_CARD | flags.QUOTE
_OPENERS: Final = frozenset(
    word.title() for word in vocabulary.BY | vocabulary.ROLES | vocabulary.CREDITS
)


@final
class Bylines:
    def __init__(self, outline: Outline, vicinity: Vicinity) -> None:
        self._outline: Final = outline
        self._vicinity: Final = vicinity

    def credited(self, lines: list[Block]) -> list[str]:
        """After "By" or "Author:", in the first of these lines that has such words."""
        handles: list[str] = []
        for block in lines:
            names = self._credited_in(block)
            if names and (looks_like_name(names[0]) or block.holder.flags & _META):
                return names
            handles = handles or names
        return handles

    def signature(self) -> list[str]:
        """The same, opening a line further down. Several are a list of other pages'."""
        first: list[str] = []
        tries = 0
        for block in self._vicinity.later_blocks():
            is_candidate = block.chars <= MAX_LINE and not block.holder.flags & _NOT_A_BYLINE
            if is_candidate and _has_opener(block.text) and self._vicinity.is_line(block):
                names = self._credited_in(block)
                if names and first and names != first:
                    return first if self._vicinity.is_forum else []
                first = first or names
                tries += 1
                if tries == _MAX_TRIES:
                    break
        return first

    def bare(self) -> list[str]:
        """A name by the headline that nothing introduces."""
        for block in self._vicinity.closest_lines():
            if block.chars > _MAX_BARE_LINE or block.holder.flags & flags.HEADING:
                continue
            for piece in block.text.replace("•", "\n").replace("·", "\n").split("\n"):
                names = split_names(piece) if has_given_name(piece.strip()) else []
                if names and looks_like_name(names[0]) and names[0].count(" ") < 3:
                    return names
        return []

    def named(self, must_be_near: bool) -> list[str]:
        """In the innermost elements whose class or id calls them an author."""
        vicinity = self._vicinity
        blocks = vicinity.lines() if must_be_near else vicinity.later_blocks()
        handles: list[str] = []
        for element in self._named_elements(blocks):
            names = split_names(self._outline.text_of(element).partition("\n")[0])
            if not names:
                continue
            if has_given_name(names[0]) or vicinity.is_forum:
                return names
            is_group = names[0].rpartition(" ")[2].lower() in vocabulary.GROUPS
            is_handle = must_be_near and (is_group or " " not in names[0])
            if not handles or (" " not in handles[0] and not is_handle):
                handles = names if is_handle or looks_like_name(names[0]) else handles
        return handles

    def _named_elements(self, blocks: list[Block]) -> list[Element]:
        found: list[Element] = []
        for block in blocks:
            if block.chars > MAX_LINE or not (
                block.tags or block.holder.flags & flags.NAMED_AUTHOR
            ):
                continue
            element = self._named_in(block)
            if element is not None and not self._vicinity.is_elsewhere(element):
                found.append(element)
                if len(found) == _MAX_TRIES:
                    break
        return found

    def _named_in(self, block: Block) -> Element | None:
        found: Element | None = None
        holder = block.holder
        for index in range(
            holder.index + 1, min(holder.end_index, holder.index + _MAX_INLINE_ELEMENTS)
        ):
            element = self._outline.elements[index]
            if (
                element.own & flags.NAMED_AUTHOR
                and element.chars
                and element.first_block == block.index
            ):
                if found is not None and element.start >= found.end:
                    break
                found = element
        if found is not None or not holder.flags & flags.NAMED_AUTHOR:
            return found
        for _ in range(_MAX_TRIES):
            if holder.own & flags.NAMED_AUTHOR:
                is_its_opening = block.index - holder.first_block < 2
                return block.holder if is_its_opening and holder.chars <= MAX_LINE * 5 else None
            holder = self._outline.parent_of(holder)
        return None

    def _credited_in(self, block: Block) -> list[str]:
        """The name may be in the next block."""
        is_meta = block.holder.flags & _META != 0
        start = _credit_end(block.text, is_meta)
        if start < 0:
            return []
        if start >= len(block.text):
            if block.index + 1 == len(self._outline.blocks):
                return []
            block, start = self._outline.blocks[block.index + 1], 0
        end = self._element_end(block, start)
        text = block.text[start:end] if end else block.text[start:].partition("\n")[0]
        names = split_names(text)
        if not names or looks_like_name(names[0]) or has_given_name(names[0]):
            return names
        # "By default, …" and "By clicking here" credit nobody.
        spaces = names[0].count(" ")
        if end or (is_meta and not text.endswith(".")):
            return names[:1] if spaces < 3 else []
        is_group = (
            names[0].rpartition(" ")[2].lower() in vocabulary.GROUPS and not names[0].islower()
        )
        is_alone = spaces == 0 and text == names[0] and start <= len("von ")
        is_set_off = spaces == 0 and names[0].istitle() and block.chars <= _MAX_BARE_LINE
        return names[:1] if is_group or is_alone or is_set_off else []

    def _element_end(self, block: Block, start: i64) -> i64:
        """Where the element that holds a name at `start` ends, or 0 if there is none."""
        position = block.start + start
        first = block.box.index + 1
        last = min(block.box.end_index, first + _MAX_INLINE_ELEMENTS)
        for element in self._outline.elements[first:last]:
            if position - 1 <= element.start <= position < element.end - 1 < block.end:
                end = element.end - block.start
                if not block.text[end:].lstrip().startswith(_LIST_GOES_ON):
                    return end
        return 0


def _end_of_word(text: str, start: i64) -> i64:
    size: i64 = len(text)
    while start < size:
        code: i32 = ord(text[start])
        if not (ord("a") <= code | 32 <= ord("z") or (code > 127 and isalpha(code))):
            break
        start += 1
    return start


def _has_opener(text: str) -> bool:
    return text[: _end_of_word(text, 0)] in _OPENERS


def _credit_end(text: str, is_meta: bool) -> i64:
    """Where the name starts, after words such as "Posted by". -1 if there are none."""
    size: i64 = len(text)
    previous: i64 = -1  # the start of a word that only a space parts from this one
    start: i64 = 0
    while start < size:
        end = _end_of_word(text, start)
        after = end + 1 if end + 1 < size and ord(text[end]) == 32 else end
        is_label = after < size and (ord(text[after]) == ord(":") or ord(text[after]) == ord("："))
        if end > start and (is_label or end - start == size or _may_be_by(text, start, end)):
            word = text[start:end].lower()
            before = text[previous : start - 1].lower() if previous >= 0 else ""
            opens = not before or before in vocabulary.CREDITS or before == "the"
            is_by = word in vocabulary.BY and before not in vocabulary.OTHER_CREDITS
            if (is_by and (opens or is_meta)) or (opens and word in vocabulary.ROLES):
                return _past_punctuation(text, end)
        previous = start if end > start and after > end else -1
        start = end + 1
    return -1


def _may_be_by(text: str, start: i64, end: i64) -> bool:
    """A quick test, which spares most words a look-up."""
    if end - start > _MAX_BY_LENGTH or (end < len(text) and ord(text[end]) > 32):
        return False
    first: i32 = lower_case(ord(text[start]))
    return (
        first == ord("b")
        or first == ord("v")
        or first == ord("p")
        or first == ord("d")
        or first == ord("a")
    )


def _past_punctuation(text: str, index: i64) -> i64:
    while index < len(text) and text[index] in " :：\n":
        index += 1
    return index
