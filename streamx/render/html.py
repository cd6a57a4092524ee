"""The content's structure as HTML. Every tag and attribute is ours, so it is safe to embed."""

from typing import Final

from mypy_extensions import i64

from streamx.render import nodes
from streamx.render.nodes import Node, Run

# Outermost first
_INLINE: Final[list[tuple[i64, str]]] = [
    (nodes.STRUCK, "del"),
    (nodes.BOLD, "strong"),
    (nodes.ITALIC, "em"),
    (nodes.RAISED, "sup"),
    (nodes.LOWERED, "sub"),
    (nodes.LINKED, "a"),
    (nodes.CODE, "code"),
]
# These hold a single paragraph's text directly.
_TIGHT: Final = frozenset(["li", "td", "th", "dt", "dd", "caption", "figcaption"])


def to_html(root: Node) -> str:
    parts: list[str] = []
    _add_lines(root.children, parts)
    return "".join(parts[:-1])


def escaped_text(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def escaped_value(value: str) -> str:
    return escaped_text(value).replace('"', "&quot;")


def _add_lines(siblings: list[Node], parts: list[str]) -> None:
    for node in siblings:
        _add(node, parts)
        parts.append("\n")


def _add(node: Node, parts: list[str]) -> None:
    kind = node.kind
    if kind == "hr":
        parts.append("<hr>")
        return
    parts.append(f"<{kind}{_attributes(node)}>")
    if kind == "pre":
        named = f' class="language-{node.language}"' if node.language else ""
        parts.append(f"<code{named}>{escaped_text(node.plain_text())}</code>")
    elif node.runs:
        _add_runs(node.runs, parts)
    elif kind == "tr":
        for cell in node.children:
            _add(cell, parts)
    elif kind == "table":
        _add_rows(node, parts)
    elif node.children:
        _add_content(node, parts)
    parts.append(f"</{kind}>")


def _add_content(node: Node, parts: list[str]) -> None:
    children = node.children
    is_tight = node.kind in _TIGHT and children[0].kind == "p"
    if is_tight and (len(children) == 1 or children[1].is_list()):
        _add_runs(children[0].runs, parts)
        children = children[1:]
    if children:
        parts.append("\n")
        _add_lines(children, parts)


def _add_rows(table: Node, parts: list[str]) -> None:
    rows = table.children
    # A cell that spans rows counts the blank ones too.
    if not any(cell.rows > 1 for row in rows for cell in row.children):
        rows = [row for row in rows if row.kind == "caption" or not row.is_blank_row()]
    parts.append("\n")
    _add_lines(rows, parts)


def _attributes(node: Node) -> str:
    if node.kind == "ol" and node.children[0].number != 1:
        return f' start="{node.children[0].number}"'
    columns = f' colspan="{node.columns}"' if node.columns > 1 else ""
    return f'{columns} rowspan="{node.rows}"' if node.rows > 1 else columns


def _add_runs(runs: list[Run], parts: list[str]) -> None:
    opened: list[tuple[i64, str]] = []
    marks: i64 = 0
    link = ""
    for run in runs:
        ended = marks & ~run.marks | (marks & nodes.LINKED if run.link != link else 0)
        while marks & ended:
            mark, name = opened.pop()
            marks &= ~mark
            parts.append(f"</{name}>")
        link = run.link
        if run.marks != marks:
            for mark, name in _INLINE:
                if run.marks & mark & ~marks:
                    marks |= mark
                    opened.append((mark, name))
                    target = f' href="{escaped_value(link)}"' if mark == nodes.LINKED else ""
                    parts.append(f"<{name}{target}>")
        parts.append(_content_of(run))
    while opened:
        parts.append(f"</{opened.pop()[1]}>")


def _content_of(run: Run) -> str:
    if run.marks & nodes.IMAGE:
        return f'<img src="{escaped_value(run.source)}" alt="{escaped_value(run.text)}">'
    if run.marks & nodes.FORMULA:
        return f'<span class="math">{escaped_text(run.text)}</span>'
    return escaped_text(run.text).replace("\n", "<br>\n")
