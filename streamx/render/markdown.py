"""The content's structure as GitHub Flavored Markdown."""

from typing import Final, final

from mypy_extensions import i64

from streamx.render import nodes
from streamx.render.escapes import escaped_line
from streamx.render.inline import backticks_around, code_span, inline_markdown
from streamx.render.nodes import Node
from streamx.render.tables import MAX_SPANNED_COLUMNS

_MAX_ITEM_NUMBER: Final[i64] = 999_999_999  # CommonMark's


def to_markdown(root: Node) -> str:
    writer = _Writer()
    writer.add_all(root.children, False)
    return "\n".join(writer.lines)


@final
class _Writer:
    def __init__(self) -> None:
        self.lines: Final[list[str]] = []
        self._indent = ""  # what the open quotes and items put before a line
        self._opening = ""  # the same for the next line alone, with the markers of new items

    def add_all(self, siblings: list[Node], in_item: bool) -> None:
        previous: Node | None = None
        is_alternate = False
        for node in _ungrouped(siblings):
            if previous is not None:
                # Two lists in a row are one list, unless their markers differ.
                is_alternate = previous.kind == node.kind and not is_alternate
                if not (in_item and previous.kind == "p" and _can_interrupt_paragraph(node)):
                    self._add_line("")
            self._add(node, is_alternate)
            previous = node

    def _add(self, node: Node, is_alternate: bool) -> None:
        if node.kind == "p":
            self._add_paragraph(inline_markdown(node.runs, 0))
        elif node.is_heading():
            self._add_heading(node)
        elif node.is_list():
            for item in node.children:
                marker = _marker(node, item, is_alternate)
                self._add_inside(item, marker, " " * len(marker))
        elif node.kind == "pre":
            lines = _code_lines(node)
            fence = backticks_around("\n".join(lines), 3)
            for line in [fence + node.language, *lines, fence]:
                self._add_line(line)
        elif node.kind == "blockquote":
            self._add_inside(node, "> ", "> ")
        elif node.kind == "table":
            self._add_table(node)
        else:
            self._add_line("---")

    def _add_line(self, line: str) -> None:
        self.lines.append(self._opening + line if line else self._opening.rstrip())
        self._opening = self._indent

    def _add_inside(self, node: Node, marker: str, indent: str) -> None:
        outer = self._indent
        self._indent += indent
        self._opening += marker
        self.add_all(node.children, node.kind == "li")
        self._indent = self._opening = outer

    def _add_paragraph(self, text: str) -> None:
        if "\n" not in text:
            self._add_line(escaped_line(text))
            return
        lines = [escaped_line(line.strip()) for line in text.split("\n") if line.strip()]
        for line in lines[:-1]:
            self._add_line(line + "  ")
        self._add_line(lines[-1])

    def _add_heading(self, heading: Node) -> None:
        text = inline_markdown(heading.runs, nodes.BOLD).replace("\n", " ")
        if text.endswith("#") and text.rstrip("#")[-1:] in ("", " "):
            text = text[:-1] + "\\#"  # it would close the heading
        self._add_line(f"{'#' * int(heading.number)} {text}")

    def _add_table(self, table: Node) -> None:
        rows = [row for row in table.children if row.kind == "tr" and not row.is_blank_row()]
        if table.children[0].kind == "caption":
            self.add_all(table.children[0].children, False)
            if not rows:
                return
            self._add_line("")
        used = sorted({cell.number for row in rows for cell in row.children if cell.children})
        places = {column: place for place, column in enumerate(used)}
        has_header = all(_is_header(cell) for cell in rows[0].children if cell.children)
        self._add_row(_cells(rows[0], places, nodes.BOLD) if has_header else [], len(used))
        self._add_row(["---"] * len(used), 0)
        # Parsers fill a short row themselves, so a very wide table need not spell that out.
        width = len(used) if len(used) <= MAX_SPANNED_COLUMNS else 0
        for row in rows[1:] if has_header else rows:
            self._add_row(_cells(row, places, 0), width)

    def _add_row(self, cells: list[str], width: int) -> None:
        self._add_line(f"| {' | '.join(cells + [''] * (width - len(cells)))} |")


def _ungrouped(siblings: list[Node]) -> list[Node]:
    """Markdown has no figures or definition lists: their content stands alone."""
    flat: list[Node] = []
    for node in siblings:
        if node.runs or node.kind not in ("dl", "dt", "dd", "figure", "figcaption"):
            flat.append(node)
        else:
            flat += _ungrouped(node.children)
    return flat


def _can_interrupt_paragraph(node: Node) -> bool:
    return node.kind == "ul" or (node.kind == "ol" and node.children[0].number == 1)


def _marker(parent: Node, item: Node, is_alternate: bool) -> str:
    if parent.kind == "ul":
        return "+ " if is_alternate else "- "
    return f"{min(max(item.number, 0), _MAX_ITEM_NUMBER)}{')' if is_alternate else '.'} "


def _code_lines(code: Node) -> list[str]:
    return code.plain_text().replace("\r\n", "\n").replace("\r", "\n").split("\n")


def _is_header(cell: Node) -> bool:
    runs = cell.children[0].runs
    return cell.kind == "th" or (len(runs) > 0 and all(run.marks & nodes.BOLD for run in runs))


def _cells(row: Node, places: dict[i64, int], ignored: i64) -> list[str]:
    """A cell that spans others has its text in the first, and leaves the rest empty."""
    cells: list[str] = []
    for cell in row.children:
        if cell.children:
            cells += [""] * (places[cell.number] - len(cells))
            cells.append("<br>".join(_cell_lines(cell, ignored)).replace("|", "\\|"))
    return cells


def _cell_lines(parent: Node, ignored: i64) -> list[str]:
    lines: list[str] = []
    for node in parent.children:
        if node.kind == "pre":
            lines += [code_span(line) for line in _code_lines(node)]
        elif node.runs:
            lines += inline_markdown(node.runs, ignored).split("\n")
        elif inner := _cell_lines(node, ignored):
            lines.append(_marker(parent, node, False) + inner[0] if node.kind == "li" else inner[0])
            lines += inner[1:]
    return lines
