"""The content's structure, as every format but plain text and the original sees it.

A node's kind is the HTML tag that stands for it. The tree's depth is capped, whatever the page's.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

# How a run is set
BOLD: Final[i64] = 1
ITALIC: Final[i64] = 2
STRUCK: Final[i64] = 4
LINKED: Final[i64] = 8
CODE: Final[i64] = 16
RAISED: Final[i64] = 32
LOWERED: Final[i64] = 64
# What it is, if not text
FORMULA: Final[i64] = 128
IMAGE: Final[i64] = 256


@final
@mypyc_attr(acyclic=True)
class Run:
    """A stretch of text that is set in one way. An image's text is its description."""

    def __init__(self, text: str, marks: i64, link: str) -> None:
        self.text = text
        self.reading = text  # where there is no markup for a superscript
        self.marks = marks
        self.link = link
        self.source = ""  # of an image


@final
@mypyc_attr(acyclic=True)
class Node:
    """Paragraphs, headings and code have runs. All others have children."""

    def __init__(self, kind: str) -> None:
        self.kind: Final = kind
        self.children: Final[list[Node]] = []
        self.runs: Final[list[Run]] = []
        self.block: i64 = -1  # the index of the block that the runs come from
        self.number: i64 = 0  # an item's, a heading's level, or a cell's column
        self.columns: i64 = 1  # that a cell spans
        self.rows: i64 = 1
        self.language = ""  # of code

    def is_list(self) -> bool:
        return self.kind == "ul" or self.kind == "ol"

    def is_heading(self) -> bool:
        return self.number > 0 and len(self.runs) > 0

    def is_blank_row(self) -> bool:
        return not any(cell.children for cell in self.children)

    def plain_text(self) -> str:
        return "".join([run.reading for run in self.runs if not run.marks & IMAGE])
