"""The stack of open elements, whose counters fold into their parents as they close."""

from typing import Final, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64

from streamx.scan import flags, tags, writer
from streamx.scan.outline import Block, Element, Outline
from streamx.scan.writer import Writer

_NOT_SHOWN: Final[i64] = flags.HIDDEN | flags.NOSCRIPT
_NOT_RECORDED: Final[i64] = flags.MUTED | flags.REMOVED
_PERMALINK: Final[i64] = flags.HEADING | flags.LINK
_PERMALINK_SIGNS: Final = frozenset(["¶", "#", "§", "🔗", "∞", "⚓", "⚓︎"])


@final
class Builder:
    def __init__(self, body: Element, keeps_empty: bool) -> None:
        self.outline: Final = Outline(body)
        self.current = body
        self._keeps_empty: Final = keeps_empty
        self._writer: Final = Writer()
        self._box = body  # the innermost open element that starts and ends blocks
        self._outer_boxes = vec[i64]()
        self._holder = body  # the deepest closed element that held all of the block so far
        self._just_closed: Element | None = None  # unless anything has come since
        self._block_chars: i64 = 0
        self._block_link_chars: i64 = 0
        self._block_tags: i64 = 0
        self._line_feeds_at_open: i64 = 0

    def open(self, element: Element) -> None:
        self.end_run()
        parent = self.current
        inherited = parent.flags
        kind = element.tag.kind
        if inherited & flags.VERBATIM:
            self._open_in_code(element)
        elif kind == tags.BLOCK or element.own & flags.VERBATIM:
            # An unclosed label or link must not take the rest of the page with it.
            inherited &= ~(flags.MUTED | flags.LINK) if element.tag is tags.MAIN else ~flags.MUTED
            self._open_box(element)
        else:
            self._open_inline(element)
        self._just_closed = None
        element.flags = inherited | element.own
        element.parent = parent.index
        element.nth = parent.children
        parent.children += 1
        element.index = len(self.outline.elements)
        element.start = self._writer.position
        element.first_block = len(self.outline.blocks)
        self.outline.elements.append(element)
        self.current = element

    def write(self, text: str) -> None:
        state = self.current.flags
        if state & _NOT_RECORDED:
            return
        if state & flags.VERBATIM:
            if not self._is_between_lines(text):
                self._writer.write_verbatim(text)
                self._just_closed = None
        elif state & _PERMALINK != _PERMALINK or not self._is_permalink(text):
            self._writer.write(text)
            self._just_closed = None

    def close(self) -> None:
        self.end_run()
        element = self.current
        parent = self.outline.elements[element.parent]
        element.end = self._writer.position
        if element is self._box:
            self.end_block()
            self._outer_boxes, outer = pop(self._outer_boxes)
            self._box = self.outline.elements[outer]
        elif parent.flags & flags.VERBATIM:
            self._close_in_code(element)
        else:
            self._close_inline(element)
        element.end_block = i64(len(self.outline.blocks)) + i64(self._writer.has_text())
        element.end_index = len(self.outline.elements)
        _fold(element, parent)
        if element.chars == 0 and not self._keeps_empty:
            self.outline.elements.pop()
        self._just_closed = element
        self.current = parent

    def break_line(self) -> None:
        """A `br`. Two in a row end a paragraph."""
        self.end_run()
        if self.current.flags & _NOT_RECORDED:
            return
        if self.current.flags & flags.VERBATIM:
            self._writer.write_verbatim("\n")
        elif self._writer.owed == writer.LINE:
            self.end_block()
        else:
            self._writer.owe(writer.LINE)

    def end_run(self) -> None:
        """Count the text since the last tag."""
        if self._writer.run_start < 0:
            return
        length = self._writer.position - self._writer.run_start
        self._writer.run_start = -1
        element = self.current
        element.chars += length
        self._block_chars += length
        if element.flags & flags.LINK:
            element.link_chars += length
            self._block_link_chars += length
        self.outline.run_owners = append(self.outline.run_owners, element.index)
        self.outline.run_lengths = append(self.outline.run_lengths, length)

    def end_block(self) -> None:
        if self._writer.has_text():
            start = self._writer.block_start
            holder = self._innermost_holder()
            block = Block(self._writer.take_block(), start, self._box, holder)
            block.index = len(self.outline.blocks)
            block.chars = self._block_chars
            block.link_chars = self._block_link_chars
            block.tags = self._block_tags
            self.outline.blocks.append(block)
            self._block_chars = self._block_link_chars = 0
        else:
            self._writer.drop_white_space()
        self._block_tags = 0

    def finish(self) -> Outline:
        """Close whatever a scan that stopped early has left open."""
        body = self.outline.body
        while self.current is not body:
            self.close()
        self.end_run()
        body.end = self._writer.position
        self.end_block()
        body.end_block = len(self.outline.blocks)
        body.end_index = len(self.outline.elements)
        return self.outline

    def _open_box(self, element: Element) -> None:
        self.end_block()
        self._outer_boxes = append(self._outer_boxes, self._box.index)
        self._box = element

    def _open_inline(self, element: Element) -> None:
        self._block_tags += 1
        if element.own & flags.WIDGET:
            element.own |= flags.MUTED
        elif element.own & _NOT_SHOWN:
            # Inside a sentence it is dropped. Elsewhere it is flagged, for a retry to win back.
            if self._writer.has_text():
                element.own |= flags.MUTED
            else:
                self._open_box(element)
        elif element.tag.kind == tags.SPACED:
            if element.own & flags.LINK and not self.current.flags & flags.PARAGRAPH:
                self._open_box(element)
            else:
                self._writer.owe(writer.SPACE)
        elif (previous := self._just_closed) is not None and not self.current.flags & flags.CODE:
            both_links = previous.tag is tags.A and element.tag is tags.A
            if both_links or element.tag.number != tags.SUP.number:
                self._writer.owe(writer.LINK_SEAM if both_links else writer.SEAM)

    def _close_inline(self, element: Element) -> None:
        if element.tag.kind == tags.SPACED:
            self._writer.owe(writer.SPACE)
        if element.chars == 0:
            return
        if element.start <= self._writer.block_start and self._holder.end != element.end:
            self._holder = element

    def _innermost_holder(self) -> Element:
        if self._holder.end == self._writer.position and self._holder is not self.outline.body:
            return self._holder
        holder = self.current
        while holder.start > self._writer.block_start:
            holder = self.outline.elements[holder.parent]
        return holder

    def _open_in_code(self, element: Element) -> None:
        """A code block is one block, in which highlighters make an element of each line."""
        if element.own & (flags.GUTTER | flags.CONTROL | flags.WIDGET | _NOT_SHOWN):
            element.own |= flags.MUTED
        elif _is_line(element) and not self.current.flags & _NOT_RECORDED:
            self._writer.end_line(False)
            self._line_feeds_at_open = self._writer.line_feeds

    def _close_in_code(self, element: Element) -> None:
        if _is_line(element) and not element.flags & _NOT_RECORDED:
            is_blank = element.chars == 0 and self._writer.line_feeds == self._line_feeds_at_open
            self._writer.end_line(is_blank)

    def _is_between_lines(self, text: str) -> bool:
        """White space that only lays out the markup of a highlighter's lines."""
        previous = self._just_closed
        number = self.current.tag.number
        in_table = number == tags.ROW.number or number == tags.TABLE.number
        return (in_table or (previous is not None and _is_line(previous))) and text.isspace()

    def _is_permalink(self, text: str) -> bool:
        is_all_of_link = self.current.chars == 0 and self._writer.run_start < 0
        return is_all_of_link and text.strip() in _PERMALINK_SIGNS


def _is_line(element: Element) -> bool:
    return element.tag.kind == tags.BLOCK and element.tag.number != tags.CELL.number


def _fold(element: Element, parent: Element) -> None:
    # As in the CETD authors' code, a wrapper around nothing but links counts as a link.
    wraps_links = element.link_tags == element.tags > 0 and element.link_chars == element.chars
    is_link = wraps_links or element.own & flags.LINK != 0
    parent.chars += element.chars
    parent.link_chars += element.link_chars
    parent.tags += element.tags + 1
    parent.link_tags += element.link_tags + i64(is_link)
    parent.images += element.images + i64(element.tag is tags.IMG)
    parent.inputs += element.inputs + i64(element.tag is tags.INPUT)
