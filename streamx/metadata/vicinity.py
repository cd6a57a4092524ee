"""The part of a page that speaks of the page itself: where a byline and a date are to be found."""

from typing import Final, final

from mypy_extensions import i64

from streamx.metadata.evidence import Evidence
from streamx.metadata.plain import mentions
from streamx.scan import flags
from streamx.scan.head import BYLINE_REACH, first_mark_from
from streamx.scan.outline import Block, Element

_ELSEWHERE: Final[i64] = (
    flags.NAV
    | flags.ASIDE
    | flags.DIALOG
    | flags.VERBATIM
    | flags.FORM
    | flags.NAMED_MENU
    | flags.NAMED_SIDEBAR
    | flags.NAMED_COMMENTS
    | flags.NAMED_CONSENT
    | flags.NAMED_RELATED
    | flags.NAMED_POPUP
    | flags.NAMED_REVIEW
    | flags.NAMED_CAPTION
)
_NEVER_A_BYLINE: Final[i64] = flags.NAV | flags.DIALOG | flags.NAMED_RELATED | flags.NAMED_REVIEW
_FORUM_HOSTS: Final = ("forum", "community.", "discuss", "boards.", "bbs.")
_FORUM_PATHS: Final = (
    "/forum/",
    "/forums/",
    "/topic/",
    "/threads/",
    "/t/",
    "viewtopic",
    "showthread",
)
_BLOCKS_BEFORE: Final[i64] = 5
# A byline comes before this much of the article's prose has gone by.
_PROSE_AFTER: Final[i64] = 1000
_CLOSEST_LINES: Final = 9
# A shorter linked heading may be the name of a section or an author.
_MIN_TEASER: Final[i64] = 28
_MIN_SENTENCE: Final[i64] = 60
MAX_LINE: Final[i64] = 200


@final
class Vicinity:
    def __init__(self, evidence: Evidence, headline: Block | None) -> None:
        self._outline: Final = evidence.outline
        self._blocks: Final = evidence.outline.blocks
        self.anchor: Final = headline or _first_prose(self._blocks)
        # A wrapper's class can flag a whole page, so the headline's own flags say nothing.
        self._elsewhere: i64 = _ELSEWHERE & ~self.anchor.holder.flags if self.anchor else _ELSEWHERE
        self.is_forum: Final = _is_forum(evidence)
        if self.is_forum:
            self._elsewhere &= ~(flags.NAMED_COMMENTS | flags.FORM)  # its posts are the page
        self._responses: Final = [] if self.is_forum else evidence.head.marks("response")
        self._opening_end: i64 = 0
        self._is_article: Final = evidence.is_article
        self._is_listing = evidence.is_home and not evidence.is_article
        self.start: i64 = 0
        self.end: i64 = 0
        self._lines: list[Block] = []
        if self.anchor is not None:
            self._gather(self.anchor)

    def is_elsewhere(self, element: Element) -> bool:
        """In a comment, a sidebar, a teaser or the like."""
        if self._responses and self._is_in_response(element):
            return True
        found = element.flags & self._elsewhere
        return found != 0 and (found & _NEVER_A_BYLINE != 0 or not self._is_byline_box(element))

    def is_near(self, element: Element) -> bool:
        return self.start <= element.start <= self.end and not self.is_elsewhere(element)

    def lines(self) -> list[Block]:
        """The short blocks around the headline, nearest first."""
        return self._lines

    def closest_lines(self) -> list[Block]:
        return self._lines[:_CLOSEST_LINES]

    def later_blocks(self) -> list[Block]:
        """From there to the end of the page, where some sites sign and date."""
        if self._is_listing:
            return []
        return self._blocks[self._outline.block_at(self.end) :]

    def earlier_blocks(self) -> list[Block]:
        """Those further above the headline than its lines, nearest first."""
        if self.anchor is None or self._is_listing:
            return []
        first = max(self.anchor.index - BYLINE_REACH, 0)
        return self._blocks[first : self._outline.block_at(self.start)][::-1]

    def is_line(self, block: Block) -> bool:
        return block.chars <= MAX_LINE and not self.is_elsewhere(block.holder)

    def _is_in_response(self, element: Element) -> bool:
        index = first_mark_from(self._responses, element.start + 1) - 1
        if index < 0 or element.start >= self._responses[index].element.end:
            return False
        # A page may itself be a review.
        return self.anchor is None or self._responses[index].element.start > self.anchor.start

    def _is_byline_box(self, element: Element) -> bool:
        """A small box between the headline and the text is one, whatever its markup calls it."""
        anchor = self.anchor
        if anchor is None or not (
            element.chars and anchor.start < element.start < self._opening_end
        ):
            return False
        if element.flags & self._elsewhere & flags.ASIDE and not element.flags & flags.ARTICLE:
            return False
        while element.chars <= MAX_LINE and element.parent >= 0:
            element = self._outline.parent_of(element)
            if not element.flags & self._elsewhere:
                return True
        return False

    def _is_teaser(self, block: Block, headline: Block) -> bool:
        if block.link_chars < max(block.chars, _MIN_TEASER) or not block.box.flags & flags.HEADING:
            return False
        if self.is_forum or (self._is_article and block.index <= headline.index + 2):
            return False
        return headline.text not in block.text and not self.is_elsewhere(block.holder)

    def _gather(self, anchor: Block) -> None:
        blocks = self._blocks
        self.start = anchor.start
        self.end = anchor.end
        self._opening_end = _end_of_opening(blocks, anchor)
        prose: i64 = 0
        for distance in range(1, BYLINE_REACH):
            after = anchor.index + distance
            if after < len(blocks) and prose < _PROSE_AFTER:
                block = blocks[after]
                self.end = block.end
                if self._is_teaser(block, anchor):
                    # The lines below it are about another page.
                    self._is_listing |= prose == 0 and not self._is_article
                    prose = _PROSE_AFTER
                elif block.chars > MAX_LINE:
                    prose += block.chars
                elif self.is_line(block):
                    self._lines.append(block)
            before = anchor.index - distance // 2
            if distance % 2 == 0 and before >= 0 and distance // 2 <= _BLOCKS_BEFORE:
                self.start = blocks[before].start
                if self.is_line(blocks[before]):
                    self._lines.append(blocks[before])


def _is_forum(evidence: Evidence) -> bool:
    """An article on such a site still has comments, not posts."""
    if not (mentions(evidence.host, _FORUM_HOSTS) or mentions(evidence.url, _FORUM_PATHS)):
        return False
    return evidence.linked_data.types().isdisjoint(("newsarticle", "blogposting"))


def _end_of_opening(blocks: list[Block], headline: Block) -> i64:
    """Where the text begins. A sentence right below the headline may be a standfirst."""
    for block in blocks[headline.index + 2 : headline.index + _BLOCKS_BEFORE * 2]:
        if block.chars >= _MIN_SENTENCE and block.box.flags & flags.PARAGRAPH:
            return block.start
    return blocks[min(headline.index + _BLOCKS_BEFORE, len(blocks) - 1)].start


def _first_prose(blocks: list[Block]) -> Block | None:
    for block in blocks:
        if block.chars - block.link_chars > MAX_LINE and not block.holder.flags & _ELSEWHERE:
            return block
    return blocks[0] if blocks else None
