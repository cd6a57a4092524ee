"""Distillery's scoring: paragraphs earn points for their parents, and the best parent wins."""

from typing import Final, final

from mypy_extensions import i64

from streamx.options import Options
from streamx.scan import flags, tags
from streamx.scan.outline import Element, Outline
from streamx.selection.spans import Selection, spans_between

_NOT_SHOWN: Final[i64] = flags.HIDDEN | flags.NOSCRIPT
_UNLIKELY: Final[i64] = (
    flags.NAMED_COMMENTS
    | flags.NAMED_HEADER
    | flags.NAMED_FOOTER
    | flags.NAMED_SIDEBAR
    | flags.NAMED_PROMOTION
    | flags.NAMED_MENU
    | flags.NAMED_POPUP
)
_NEGATIVE: Final[i64] = (
    flags.PARTIAL_CLUTTER | flags.NAMED_COMMENTS | flags.NAMED_META | flags.NAMED_FILTER
)
# The numbers are Distillery's.
_CHARS_A_POINT: Final[i64] = 100
_MAX_LENGTH_POINTS: Final[i64] = 3
_SIBLING_SHARE: Final = 0.25
_TWIN_SHARE: Final = 0.027  # for a sibling with the winner's id and class
_COMMAS_OF_PROSE: Final[i64] = 2
_MIN_CHARS: Final[i64] = 15
_MAX_LINK_SHARE: Final = 0.2
_MAX_LINK_SHARE_IN_CONTENT: Final = 0.5
_PARAGRAPHS_AN_INPUT: Final[i64] = 3


def select(outline: Outline, options: Options) -> Selection:
    page = _Page(outline, _UNLIKELY if options.remove_partial else 0)
    winners = page.winners()
    if not winners:  # the names were wrong, or the page is nothing but what they name
        page = _Page(outline, 0)
        winners = page.winners() or [outline.body]
    ranges: list[tuple[i64, i64]] = []
    for winner in winners:
        start = winner.start
        index = winner.index + 1
        while index < winner.end_index:
            element = outline.elements[index]
            index += 1
            if page.is_removed(element) or (
                not options.dirty and page.is_clutter(element, winner, options.images)
            ):
                ranges.append((start, element.start))
                start = element.end
                index = element.end_index
        ranges.append((start, winner.end))
    selection = Selection(outline, spans_between(outline, ranges), "paragraphs")
    selection.scores = page.block_scores()
    return selection


@final
class _Tally:
    """What is left in an element once the unlikely ones have gone."""

    def __init__(self, element: Element) -> None:
        self.chars: i64 = element.chars
        self.link_chars: i64 = element.link_chars
        self.paragraphs: i64 = 0
        self.items: i64 = 0
        self.has_block_child = False
        self.has_inner_div = False
        self.has_landmark = (
            element.own & (flags.MAIN | flags.ARTICLE) != 0 or element.tag is tags.H1
        )
        self.is_removed = False
        self.score = 0.0

    def link_share(self) -> float:
        return float(self.link_chars) / float(self.chars) if self.chars else 0.0


@final
class _Page:
    def __init__(self, outline: Outline, unlikely: i64) -> None:
        self._outline: Final = outline
        self._tallies: Final = [_Tally(element) for element in outline.elements]
        for element in reversed(outline.elements[1:]):
            self._fold(element, unlikely)
        for element in outline.elements[1:]:
            self._tallies[element.index].is_removed |= self._tallies[element.parent].is_removed
        self._commas_before: Final = [0]  # each block
        for block in outline.blocks:
            text = "" if self.is_removed(block.holder) else block.text
            commas = text.count(",") + text.count("，") + text.count("、") + text.count("،")
            self._commas_before.append(self._commas_before[-1] + commas)

    def is_removed(self, element: Element) -> bool:
        return self._tallies[element.index].is_removed

    def winners(self) -> list[Element]:
        """The element with the best score, and its siblings that come near it."""
        elements = self._outline.elements
        tallies = self._tallies
        for element in elements:
            if self._is_scored(element):
                self._award(element)
        best = self._outline.body
        for element in elements:
            tally = tallies[element.index]
            tally.score *= 1.0 - tally.link_share()
            if tally.score > tallies[best.index].score:
                best = element
        top = tallies[best.index].score
        return [
            element
            for element in elements
            if element.parent == best.parent
            and tallies[element.index].score
            > top * (_TWIN_SHARE if element.hints is best.hints else _SIBLING_SHARE)
        ]

    def block_scores(self) -> list[float]:
        """The score of each block's element or of its parent, as a share of the winner's."""
        tallies = self._tallies
        top = max([tally.score for tally in tallies]) or 1.0
        return [
            0.0
            if self.is_removed(block.holder)
            else max(tallies[block.box.index].score, tallies[max(block.box.parent, 0)].score) / top
            for block in self._outline.blocks
        ]

    def is_clutter(self, element: Element, winner: Element, spares_images: bool) -> bool:
        name = element.tag.name
        if name == "form" or name == "object":
            return 2 * element.chars < winner.chars  # some sites put the whole page in a form
        if name not in ("table", "ul", "div", "a") or self._commas(element) >= _COMMAS_OF_PROSE:
            return False
        is_positive = element.hints.flags & flags.NAMED_CONTENT != 0
        is_negative = element.hints.flags & _NEGATIVE != 0
        if is_negative and not is_positive:
            return True
        if element.tag is tags.A or (spares_images and element.images > 0):
            return False
        tally = self._tallies[element.index]
        if is_positive and not is_negative:
            is_list = tally.items > tally.paragraphs
            is_links = tally.link_share() > _MAX_LINK_SHARE_IN_CONTENT and not is_list
        else:
            is_links = tally.link_share() > _MAX_LINK_SHARE
        return (
            is_links
            or tally.chars < _MIN_CHARS
            or element.images > tally.paragraphs
            or element.inputs * _PARAGRAPHS_AN_INPUT > tally.paragraphs
        )

    def _fold(self, element: Element, unlikely: i64) -> None:
        tally = self._tallies[element.index]
        parent = self._tallies[element.parent]
        if element.chars == 0:
            return  # only some outlines have these, and all must give the same selection
        parent.has_landmark |= tally.has_landmark
        if element.own & _NOT_SHOWN or self._is_unlikely(element, unlikely):
            tally.is_removed = True
            tally.chars = tally.link_chars = 0
        parent.chars -= element.chars - tally.chars
        parent.link_chars -= element.link_chars - tally.link_chars
        if tally.chars:
            parent.paragraphs += tally.paragraphs + (1 if element.tag is tags.P else 0)
            parent.items += tally.items + (1 if element.tag is tags.LI else 0)
            parent.has_block_child |= element.tag.kind == tags.BLOCK
            parent.has_inner_div |= tally.has_inner_div or element.tag.name == "div"

    def _is_unlikely(self, element: Element, unlikely: i64) -> bool:
        named = element.hints.flags & unlikely
        if not named or element.tag is tags.A:
            return False
        # A wrapper is often named for the sidebar or header that it holds beside the article.
        is_wrapper = 2 * element.chars > self._outline.body.chars
        is_comments = named & flags.NAMED_COMMENTS != 0
        return is_comments or not (is_wrapper and self._tallies[element.index].has_landmark)

    def _is_scored(self, element: Element) -> bool:
        tally = self._tallies[element.index]
        if tally.is_removed or tally.chars == 0:
            return False
        if element.tag.name != "div":
            return element.tag is tags.P
        is_named_content = element.hints.flags & flags.NAMED_CONTENT != 0
        return is_named_content or not tally.has_block_child or not tally.has_inner_div

    def _award(self, element: Element) -> None:
        tally = self._tallies[element.index]
        length = min(tally.chars // _CHARS_A_POINT, _MAX_LENGTH_POINTS)
        pieces = self._commas(element) + 1
        points = float(1 + pieces + length)
        tally.score += points
        self._tallies[element.parent].score += points
        grandparent = self._outline.elements[element.parent].parent
        if grandparent >= 0:
            self._tallies[grandparent].score += points / 2

    def _commas(self, element: Element) -> i64:
        if element.tag is tags.A:
            return 0
        return self._commas_before[element.end_block] - self._commas_before[element.first_block]
