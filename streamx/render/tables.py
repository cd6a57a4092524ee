"""Tells a table of data from one that lays out a page, and puts its cells on a grid."""

from typing import Final, final

from mypy_extensions import i64

from streamx.render.nodes import Node
from streamx.render.text import MAX_CELL_BLOCKS
from streamx.scan import flags, tags
from streamx.scan.outline import Element, Outline

# Header cells are evidence of data, so the cells under them may hold more.
_MAX_HEADED_CELL_BLOCKS: Final[i64] = 40
# Cells span only the columns up to here, so a row's cost has a bound however large its spans.
MAX_SPANNED_COLUMNS: Final[i64] = 64
_MAX_SPAN_DIGITS: Final = 5


@final
class Grid:
    """`cells` finds the node of a cell by its element's index."""

    def __init__(self) -> None:
        self.table: Final = Node("table")
        self.cells: Final[dict[int, Node]] = {}
        self._free_from: Final = [0] * int(MAX_SPANNED_COLUMNS)  # the row, for each column

    def add_row(self, cells: list[Element], in_head: bool, rows_left: i64) -> None:
        row = Node("tr")
        number: i64 = len(self.table.children)
        column: i64 = 0
        for element in cells:
            while column < MAX_SPANNED_COLUMNS and self._free_from[column] > number:
                column += 1
            cell = Node("th" if in_head else element.tag.name)
            cell.number = column
            if element.attributes and column < MAX_SPANNED_COLUMNS:
                cell.columns = _span(element, "colspan", MAX_SPANNED_COLUMNS - column)
                cell.rows = _span(element, "rowspan", rows_left)
                for spanned in range(column, column + cell.columns):
                    self._free_from[spanned] = number + cell.rows
            column += cell.columns
            row.children.append(cell)
            self.cells[element.index] = cell
        self.table.children.append(row)


def grid_of(outline: Outline, table: Element) -> Grid | None:
    """None if the table only lays out the page."""
    if "role=presentation" in table.hints.names or "role=none" in table.hints.names:
        return None
    rows = _rows(outline, table)
    if not _is_data(outline, rows):
        return None
    grid = Grid()
    for number, cells in enumerate(rows):
        section = outline.parent_of(outline.parent_of(cells[0])) if cells else table
        grid.add_row(cells, section.tag.name == "thead", len(rows) - number)
    return grid


def _rows(outline: Outline, table: Element) -> list[list[Element]]:
    rows: list[list[Element]] = []
    index = table.index + 1
    while index < table.end_index:
        element = outline.elements[index]
        is_cell = element.tag.number == tags.CELL.number
        if element.tag is tags.ROW or (is_cell and not rows):
            rows.append([])
        if is_cell:
            rows[-1].append(element)
        index = element.end_index if is_cell or element.tag is tags.TABLE else index + 1
    return rows


def _is_data(outline: Outline, rows: list[list[Element]]) -> bool:
    headers = filled_rows = width = 0
    most_blocks: i64 = 0
    for cells in rows:
        filled = 0
        for cell in cells:
            if cell.chars:
                filled += 1
                headers += cell.tag is not tags.CELL
                most_blocks = max(most_blocks, cell.end_block - cell.first_block)
        filled_rows += filled > 0
        width = max(width, filled)
    if headers > 1 or (headers and filled_rows > 1):
        return most_blocks <= _MAX_HEADED_CELL_BLOCKS
    if width < 2 or most_blocks > MAX_CELL_BLOCKS:
        return False
    if filled_rows == 1 and most_blocks > 1:
        return False
    return not any(_holds_page_parts(outline, cell) for cells in rows for cell in cells)


def _holds_page_parts(outline: Outline, cell: Element) -> bool:
    for index in range(cell.index + 1, cell.end_index):
        element = outline.elements[index]
        is_code_block = element.own & flags.VERBATIM != 0
        if element.tag is tags.TABLE or element.own & flags.HEADING or is_code_block:
            return True
    return False


def _span(cell: Element, name: str, most: i64) -> i64:
    value = cell.attributes.get(name, "").strip()
    if not value.isdecimal():
        return 1
    span: i64 = int(value) if len(value) <= _MAX_SPAN_DIGITS else int(most)
    if span == 0:  # to the end of the table, for rows alone
        return most if name == "rowspan" else 1
    return span if span < most else most
