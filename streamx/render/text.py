"""Plain text: a blank line between paragraphs, a line for each list item and table row."""

from typing import Final, final

from mypy_extensions import i64

from streamx.render.notation import Reader
from streamx.scan import flags, tags
from streamx.scan.outline import Block, Element, Outline
from streamx.selection.spans import Span

# A cell with more blocks than this lays out a page, and is no part of a row of data.
MAX_CELL_BLOCKS: Final[i64] = 4
# How far above a block its list item or cell may be
_MAX_WRAPPERS: Final = 4
_MAX_INDENT: Final = 8
_MAX_NUMBER_DIGITS: Final = 9
_MAX_EMPTY_CELLS: Final[i64] = 32


def render_text(outline: Outline, spans: list[Span]) -> str:
    writer = _TextWriter(outline, spans)
    for span in spans:
        writer.add(span)
    return "".join(writer.parts)


def item_number(parent: Element, item: Element) -> i64:
    if not parent.attributes:
        return item.nth + 1
    start = parent.attributes.get("start", "").strip()
    is_given = start.isdecimal() and len(start) <= _MAX_NUMBER_DIGITS
    if "reversed" in parent.attributes:
        return (i64(int(start)) if is_given else parent.children) - item.nth
    return (i64(int(start)) if is_given else 1) + item.nth


def needs_space(block: Block, end: i64, start: i64) -> bool:
    """Whether words would run together over the hole in a block from `end` up to `start`."""
    return block.text[start - block.start].isalnum() and not _is_spaced(block, end, start)


def _is_spaced(block: Block, end: i64, start: i64) -> bool:
    return block.text[end - 1 - block.start].isspace() or block.text[start - block.start].isspace()


@final
class _TextWriter:
    def __init__(self, outline: Outline, spans: list[Span]) -> None:
        self.parts: Final[list[str]] = []
        self._outline: Final = outline
        self._reader: Final = Reader(outline, spans)
        self._block: i64 = -1
        self._written: i64 = 0
        self._unit: Element | None = None  # the previous span's list item or cell

    def add(self, span: Span) -> None:
        text = self._reader.text_of(span)
        if not span.block.box.flags & flags.VERBATIM:
            text = text.strip()
        if not text:
            return
        if span.block.index == self._block:
            block = span.block
            is_stripped = not block.box.flags & flags.VERBATIM and _is_spaced(
                block, self._written, span.start
            )
            if is_stripped or needs_space(block, self._written, span.start):
                self.parts.append(" ")
        else:
            unit = self._unit_around(span.block.box)
            if unit is None:
                self._separate("\n\n")
            elif unit.tag is tags.LI:
                self._start_in_item(unit, span)
            else:
                self._start_in_cell(unit)
                text = text.replace("\n", " ")
            self._unit = unit
        self._block = span.block.index
        self._written = span.end
        self.parts.append(text)

    def _separate(self, separator: str) -> None:
        if self.parts:
            self.parts.append(separator)

    def _unit_around(self, element: Element) -> Element | None:
        """The list item or data cell that a block is directly in."""
        if not element.flags & (flags.LIST_ITEM | flags.TABLE) or element.flags & flags.VERBATIM:
            return None
        item: Element | None = None
        for _ in range(_MAX_WRAPPERS):
            parent = self._outline.parent_of(element)
            if element.tag is tags.LI and item is None:
                item = element
            elif element.tag.number == tags.CELL.number:
                is_data = element.end_block - element.first_block <= MAX_CELL_BLOCKS
                return element if is_data and parent.children > 1 else item
            element = parent
        return item

    def _start_in_item(self, item: Element, span: Span) -> None:
        previous = self._unit
        self._separate("\n" if previous is not None and previous.tag is tags.LI else "\n\n")
        if item.first_block > self._block:
            self.parts.append("  " * self._list_depth(item) + self._marker(item))

    def _list_depth(self, item: Element) -> int:
        depth = 0
        element = self._outline.parent_of(item)
        for _ in range(_MAX_INDENT * _MAX_WRAPPERS):
            if not element.flags & flags.LIST_ITEM or depth == _MAX_INDENT:
                break
            if element.tag is tags.LI:
                depth += 1
            element = self._outline.parent_of(element)
        return depth

    def _marker(self, item: Element) -> str:
        parent = self._outline.parent_of(item)
        return f"{item_number(parent, item)}. " if parent.tag is tags.OL else "- "

    def _start_in_cell(self, cell: Element) -> None:
        previous = self._unit
        if previous is cell:
            self.parts.append(" ")
        elif previous is not None and previous.parent == cell.parent:
            self._skip_cells(cell.nth - previous.nth)
        else:
            row = self._outline.parent_of(cell)
            table = self._outline.parent_of(row)
            if table.tag is not tags.TABLE:
                table = self._outline.parent_of(table)
            self._separate("\n" if table.first_block <= self._block else "\n\n")
            if cell.nth and row.first_block == cell.first_block:
                self.parts.append("| " * int(min(cell.nth, _MAX_EMPTY_CELLS)))

    def _skip_cells(self, count: i64) -> None:
        """An empty cell keeps its place, so that columns line up."""
        self.parts.append(" |" * int(min(count, _MAX_EMPTY_CELLS)) + " ")
