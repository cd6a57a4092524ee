"""The content as a list of blocks, each with its place under the headings."""

from typing import Any, Final

from streamx.render import nodes
from streamx.render.nodes import Node
from streamx.render.structure import structure_of
from streamx.scan import flags, tags
from streamx.selection.spans import Selection

# Every block repeats the headings above it, so a runaway heading is cut.
_MAX_HEADING_SIZE: Final = 200
_MAX_BLOCKS_TO_HEADLINE: Final = 20
_DIGITS: Final = 3
# What a paragraph is called, by the innermost of these around it
_CONTEXTS: Final = {
    "li": "list_item",
    "blockquote": "quote",
    "caption": "caption",
    "figcaption": "caption",
    "dt": "term",
    "dd": "definition",
}


def blocks_of(selection: Selection) -> list[dict[str, Any]]:
    """The record's `blocks`. The outline must have kept its markup."""
    blocks = _Blocks(selection.scores, _headline_before(selection))
    blocks.add(structure_of(selection.outline, selection.spans, None, False, False), "paragraph")
    return blocks.found


def _headline_before(selection: Selection) -> str:
    """The content stands under the page's `h1`, even where that is left to the record's title."""
    outline = selection.outline
    first = selection.spans[0].block.index if selection.spans else 0
    for block in reversed(outline.blocks[max(first - _MAX_BLOCKS_TO_HEADLINE, 0) : first]):
        if block.box.tag is tags.H1 and not block.holder.flags & (flags.HIDDEN | flags.NAV):
            return block.text.replace("\n", " ")
    return ""


class _Blocks:
    def __init__(self, scores: list[float], headline: str) -> None:
        self.found: list[dict[str, Any]] = []
        self._scores = scores
        self._headings = [(1, headline[:_MAX_HEADING_SIZE])] if headline else []

    def add(self, node: Node, context: str) -> None:
        if node.is_heading():
            text = node.plain_text().replace("\n", " ")
            self._headings = [each for each in self._headings if each[0] < node.number]
            self._append("heading", text, [node], node.number)
            self._headings.append((node.number, text[:_MAX_HEADING_SIZE]))
        elif node.runs:
            is_formula = len(node.runs) == 1 and node.runs[0].marks & nodes.FORMULA != 0
            kind = "code" if node.kind == "pre" else "formula" if is_formula else context
            self._append(kind, node.plain_text(), [node], None)
        elif node.kind != "tr":
            for child in node.children:
                self.add(child, _CONTEXTS.get(node.kind, context))
        elif not node.is_blank_row():
            cells = [
                " ".join([leaf.plain_text() for leaf in _leaves(cell)]).replace("\n", " ")
                for cell in node.children
            ]
            self._append("table_row", " | ".join(cells).strip(), _leaves(node), None)

    def _append(self, kind: str, text: str, leaves: list[Node], level: int | None) -> None:
        score = None
        if self._scores:
            score = round(sum(self._scores[leaf.block] for leaf in leaves) / len(leaves), _DIGITS)
        headings = [heading for _, heading in self._headings]
        self.found.append(
            {"kind": kind, "level": level, "headings": headings, "score": score, "text": text}
        )


def _leaves(node: Node) -> list[Node]:
    return [node] if node.runs else [leaf for child in node.children for leaf in _leaves(child)]
