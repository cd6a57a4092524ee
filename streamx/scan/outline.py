"""All that outlives the pass: a page's visible text and a few numbers for each element.

The text is a sequence of blocks. A *position* counts characters from the start of the page, with
one extra between blocks. Markup stands apart from the text: an element covers the positions from
its `start` up to its `end`. An inline element's range may begin with the space before it.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from streamx.scan.hints import NO_HINTS, Hints
from streamx.scan.tags import Tag

NO_ATTRIBUTES: Final[dict[str, str]] = {}


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Element:
    """Elements name each other by index into `Outline.elements`, so that none keeps another."""

    def __init__(self, tag: Tag, hints: Hints, own: i64) -> None:
        self.tag: Final = tag
        self.hints: Final = hints
        self.attributes: dict[str, str] = NO_ATTRIBUTES
        self.own = own  # the flags that it sets itself
        self.flags = own  # those and the inherited ones
        self.index: i64 = 0
        self.parent: i64 = -1
        self.end_index: i64 = 0  # one past its last descendant
        self.nth: i64 = 0  # how many elements precede it in its parent, empty ones too
        self.children: i64 = 0
        self.start: i64 = 0
        self.end: i64 = 0
        self.first_block: i64 = 0
        self.end_block: i64 = 0
        # CETD's counters. Those of tags count descendants only.
        self.chars: i64 = 0
        self.tags: i64 = 0
        self.link_chars: i64 = 0
        self.link_tags: i64 = 0
        self.images: i64 = 0
        self.inputs: i64 = 0
        self.ends_to_ignore: i64 = 0  # of tags inside it that the handler looked through


@final
@mypyc_attr(acyclic=True)
class Block:
    """A paragraph's worth of text: white space is folded, and a `<br>` is a line feed."""

    def __init__(self, text: str, start: i64, box: Element, holder: Element) -> None:
        self.text: Final = text
        self.start: Final = start
        self.box: Final = box  # the innermost block-level element around it
        self.holder: Final = holder  # the innermost element of any kind around all of it
        self.index: i64 = 0
        self.chars: i64 = 0
        self.link_chars: i64 = 0
        self.tags: i64 = 0

    @property
    def end(self) -> i64:
        return self.start + i64(len(self.text))


@final
class Outline:
    """`elements` is in document order, and begins with the one `body` that holds all others.

    Unless markup was asked for, it lacks elements without text, and only lists keep attributes.
    """

    def __init__(self, body: Element) -> None:
        self.body: Final = body
        self.elements: Final[list[Element]] = [body]
        self.blocks: Final[list[Block]] = []
        self.hints = [NO_HINTS]  # each once, for work that need not be done for every element
        # Each stretch of text between two tags: the element it is directly in, and its length.
        self.run_owners = vec[i64]()
        self.run_lengths = vec[i64]()

    def parent_of(self, element: Element) -> Element:
        """The body is its own parent."""
        return element if element.parent < 0 else self.elements[element.parent]

    def block_at(self, position: i64) -> i64:
        """The index of the first block that ends after `position`."""
        low: i64 = 0
        high: i64 = len(self.blocks)
        while low < high:
            middle = (low + high) >> 1
            if self.blocks[middle].end <= position:
                low = middle + 1
            else:
                high = middle
        return low

    def text_of(self, element: Element) -> str:
        """An element's text, with a line feed between blocks."""
        lines: list[str] = []
        for index in range(element.first_block, element.end_block):
            block = self.blocks[index]
            if element.end > block.start:
                first = element.start - block.start if element.start > block.start else 0
                lines.append(block.text[first : element.end - block.start])
        return "\n".join(lines).strip()
