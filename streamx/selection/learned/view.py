"""Which blocks a reader can see, and which flags to believe."""

from typing import Final, final

from mypy_extensions import i64

from streamx.scan import flags, tags
from streamx.scan.outline import Block, Element, Outline
from streamx.selection.learned.arrays import integers
from streamx.selection.learned.consent import holds, is_notice, unnamed_notices

UNSEEN: Final[i64] = flags.HIDDEN | flags.NOSCRIPT
_INTERRUPTION: Final[i64] = flags.NAMED_CONSENT | flags.DIALOG
_CONTENT_LANDMARKS: Final[i64] = flags.MAIN | flags.ARTICLE
_NAMED: Final[i64] = flags.PARTIAL_CLUTTER | flags.NAMED_COMMENTS
_LONGEST_NOTICE: Final[i64] = 300
# What cannot be true of an element that wraps the whole page
_UNFIT_FOR_WRAPPER: Final[i64] = (
    flags.EXACT_CLUTTER
    | flags.PARTIAL_CLUTTER
    | flags.LINK
    | flags.CONTROL
    | flags.FORM
    | flags.ARIA_HIDDEN
    | flags.COLLAPSED
    | flags.HEADING
    | flags.NAMED_COMMENTS
    | flags.NAMED_AUTHOR
    | flags.NAMED_DATE
    | flags.NAMED_META
    | flags.NAMED_FILTER
    | flags.NAMED_CONTENTS_LIST
)
_QUESTIONABLE: Final[i64] = _UNFIT_FOR_WRAPPER | UNSEEN


@final
class View:
    """`flags` holds each element's flags in force, and `blocks` the candidates for selection.

    Flags in `ignored` count nowhere. Nor do those of a wrapper: bad nesting puts whole pages inside
    a `nav` or a link, and scripts reveal pages that were sent hidden.
    """

    def __init__(self, outline: Outline, ignored: i64) -> None:
        self.outline: Final = outline
        self.flags: Final = integers(len(outline.elements))
        self.blocks: Final[list[Block]] = []
        headline = _first_headline(outline)
        for notice in unnamed_notices(outline, headline):
            self.flags[notice.index] = flags.NAMED_CONSENT & ~ignored
        for element in outline.elements:
            if element.parent < 0:
                continue
            inherited = self.flags[element.parent]
            own = element.own & ~ignored
            # Nothing inside what is set aside for good needs a closer look.
            if own & _QUESTIONABLE and not inherited & _INTERRUPTION:
                own = _credible_flags(own, inherited, element, headline, outline)
            self.flags[element.index] |= inherited | own
        for block in outline.blocks:
            if not _is_excluded(block, self.flags[block.holder.index]):
                self.blocks.append(block)


def _first_headline(outline: Outline) -> Block | None:
    """The first `h1` that is visible and no logo, or failing that any other."""
    fallback: Block | None = None
    for block in outline.blocks:
        if block.box.tag is tags.H1:
            if not block.holder.flags & (UNSEEN | _INTERRUPTION) and block.link_chars == 0:
                return block
            if fallback is None or fallback.link_chars:
                fallback = block
    return fallback


def _credible_flags(
    own: i64, inherited: i64, element: Element, headline: Block | None, outline: Outline
) -> i64:
    if own & flags.HEADING and element.hints.names.startswith(" #"):
        own &= ~_NAMED  # the id repeats the heading's words
    if own & flags.NAMED_NOTE:
        own &= ~flags.ASIDE
    page_size = outline.body.chars
    if holds(element, headline) and element.chars * 2 > page_size:
        if not own & _INTERRUPTION or not is_notice(outline, element, True):
            return own & ~(_UNFIT_FOR_WRAPPER | UNSEEN)
    elif element.chars * 10 > page_size * 9 and not own & _INTERRUPTION:
        return own & ~_UNFIT_FOR_WRAPPER
    if own & flags.NAMED_CONSENT and not own & flags.DIALOG and not inherited & UNSEEN:
        is_in_content = inherited & _CONTENT_LANDMARKS != 0 or holds(element, headline)
        if not is_notice(outline, element, is_in_content):
            own &= ~flags.NAMED_CONSENT
    if own & flags.HIDDEN and (own | inherited) & flags.COLLAPSED and not inherited & flags.HIDDEN:
        # A closed tab or accordion is one click away, unlike a label for screen readers.
        return own & ~flags.HIDDEN if element.tag.kind == tags.BLOCK else own
    return own


def _is_excluded(block: Block, state: i64) -> bool:
    if state & (UNSEEN | _INTERRUPTION):
        return True
    if state & flags.FURNITURE and block.link_chars == block.chars:
        return True  # a third of all blocks, and not worth the model's time
    may_be_notice = block.holder.flags & flags.NOSCRIPT != 0 and block.chars < _LONGEST_NOTICE
    return may_be_notice and "javascript" in block.text.lower() and _is_alone(block)


def _is_alone(block: Block) -> bool:
    """A call to enable scripts stands outside any article or post."""
    return not block.holder.flags & (_CONTENT_LANDMARKS | flags.NAMED_CONTENT)
