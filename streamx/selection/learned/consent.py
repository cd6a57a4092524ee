"""Consent notices, told by what they say: their class names may be anything, or a recipe's."""

from typing import Final

from mypy_extensions import i64

from streamx.scan import flags
from streamx.scan.outline import Block, Element, Outline

_AGREEING: Final = ["accept", "acept", "accett", "agree", "akzept", "allow", "consent", "zustimm"]
_ABOUT_TRACKING: Final = ["privacy", "datenschutz", "website", "use cookies", "uses cookies"]
_LONGEST_BUTTON: Final[i64] = 32
_SHORTEST_NOTICE: Final[i64] = 100
# A notice says what it is early on.
_BLOCKS_READ: Final[i64] = 40
_CHARS_READ: Final = 300


def unnamed_notices(outline: Outline, headline: Block | None) -> list[Element]:
    """Each is the text around a button that agrees, if that text is about cookies."""
    notices: list[Element] = []
    done: i64 = 0
    for block in outline.blocks:
        state = block.holder.flags
        if not state & flags.CONTROL or state & flags.NAMED_CONSENT or block.index < done:
            continue
        if block.chars > _LONGEST_BUTTON or not _has_any(block.text.lower(), _AGREEING):
            continue
        around = block.box
        while around.parent >= 0 and around.chars < _SHORTEST_NOTICE:
            around = outline.parent_of(around)
        done = around.end_block
        is_page = around.parent < 0 or around.own & (flags.MAIN | flags.ARTICLE) != 0
        if not is_page and not holds(around, headline) and "cookie" in _opening(outline, around):
            notices.append(around)
    return notices


def is_notice(outline: Outline, named: Element, is_in_content: bool) -> bool:
    """In the content, a policy's section on cookies has the name and the words, but no button."""
    has_button = False
    for index in range(named.first_block, min(named.end_block, named.first_block + _BLOCKS_READ)):
        has_button = has_button or outline.blocks[index].holder.flags & flags.CONTROL != 0
    if has_button != is_in_content:
        return has_button
    text = _opening(outline, named)
    return _has_any(text, _AGREEING) or _has_any(text, _ABOUT_TRACKING)


def holds(element: Element, block: Block | None) -> bool:
    return block is not None and element.start <= block.start < element.end


def _opening(outline: Outline, element: Element) -> str:
    end = min(element.end_block, element.first_block + _BLOCKS_READ)
    blocks = outline.blocks[element.first_block : end]
    return " ".join([block.text[:_CHARS_READ] for block in blocks]).lower()


def _has_any(text: str, stems: list[str]) -> bool:
    return any(stem in text for stem in stems)
