"""Elements and selected text, merged back into document order."""

from typing import Final

from mypy_extensions import i64

from streamx.scan import flags, tags
from streamx.scan.outline import Block, Element, Outline
from streamx.selection.spans import Span

# What to do with an element
SKIP: Final[i64] = 0  # any selected text in it counts as its parent's
DESCEND: Final[i64] = 1
TEXT_ONLY: Final[i64] = 2  # visit it, but none of the elements in it

_PAST_THE_END: Final[i64] = 1 << 62


class Walk:
    """Calls `enter`, `write` and `leave` as a parser would, for the selected text alone."""

    def __init__(self, outline: Outline, spans: list[Span]) -> None:
        self.outline: Final = outline
        self._spans: Final = spans
        self._next: i64 = 0
        self.position: i64 = spans[0].start if spans else _PAST_THE_END  # of unwritten text

    def enter(self, element: Element) -> i64:
        raise NotImplementedError

    def leave(self, element: Element) -> None:
        raise NotImplementedError

    def write(self, block: Block, start: i64, end: i64) -> i64:
        """Returns how far it wrote, which may be anywhere in the span after `start`."""
        raise NotImplementedError

    def holds_selected_text(self, element: Element) -> bool:
        """For the element that is being entered."""
        return element.chars > 0 and self.position < element.end

    def splits_a_word(self, element: Element) -> bool:
        """For an element without text. The outline does not say on which side a space was."""
        if self.position != element.start:
            return False
        block = self._spans[self._next].block
        return not block.text[element.start - block.start].isspace()

    def run(self, root: Element) -> None:
        elements = self.outline.elements
        entered: list[Element] = []
        index = root.index
        while index < root.end_index or entered:
            if entered and entered[-1].end_index <= index:
                element = entered.pop()
                self.write_until(element.end)
                self.leave(element)
                continue
            element = elements[index]
            self.write_until(element.start)
            if self.position == element.start and element.chars > 0:
                self._write_leading_gap(element)
            step = self.enter(element)
            if step != SKIP:
                entered.append(element)
            index = index + 1 if step == DESCEND else element.end_index

    def write_until(self, limit: i64) -> None:
        while self.position < limit:
            span = self._spans[self._next]
            if self.position < span.end:
                end = limit if limit < span.end else span.end
                self.position = self.write(span.block, self.position, end)
            if self.position >= span.end:
                self._next += 1
                is_last = self._next == len(self._spans)
                self.position = _PAST_THE_END if is_last else self._spans[self._next].start

    def _write_leading_gap(self, element: Element) -> None:
        """An element's range takes in the space or line feeds before it. They belong outside."""
        block = self._spans[self._next].block
        text = block.text
        end = element.start - block.start
        keeps_indentation = element.tag.kind == tags.BLOCK or element.own & flags.VERBATIM != 0
        while end < len(text) and (
            text[end] == "\n" or (text[end] == " " and not keeps_indentation)
        ):
            end += 1
        self.write_until(block.start + end)
