"""What every strategy returns."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from streamx.scan.outline import Block, Element, Outline


@final
@mypyc_attr(acyclic=True)
class Span:
    """The positions from `start` up to `end`, all inside one block and usually all of it."""

    def __init__(self, block: Block, start: i64, end: i64) -> None:
        self.block: Final = block
        self.start: Final = start
        self.end: Final = end

    def text(self) -> str:
        return self.block.text[self.start - self.block.start : self.end - self.block.start]


@final
class Selection:
    """`spans` are in document order and do not overlap."""

    def __init__(self, outline: Outline, spans: list[Span], strategy: str) -> None:
        self.outline: Final = outline
        self.spans = spans
        self.strategy = strategy
        self.comments: list[Span] = []
        self.scores: list[float] = []  # of every block, from 0 to 1, if the strategy has scores
        self.page_type: str | None = None
        self.confidence: float | None = None

    def container(self) -> Element:
        """The innermost element around all of the spans."""
        if not self.spans:
            return self.outline.body
        element = self.spans[0].block.holder
        while element.parent >= 0 and element.end < self.spans[-1].end:
            element = self.outline.parent_of(element)
        return element


def whole(block: Block) -> Span:
    return Span(block, block.start, block.end)


def spans_between(outline: Outline, ranges: list[tuple[i64, i64]]) -> list[Span]:
    """The text in ranges of positions, which may overlap and come in any order."""
    spans: list[Span] = []
    done: i64 = 0
    for start, end in sorted(ranges):
        if start < done:
            start = done
        if end <= start:
            continue
        done = end
        for index in range(outline.block_at(start), len(outline.blocks)):
            block = outline.blocks[index]
            if block.start >= end:
                break
            first = start if start > block.start else block.start
            if spans and spans[-1].end == first:
                first = spans.pop().start
            spans.append(Span(block, first, end if end < block.end else block.end))
    return spans
