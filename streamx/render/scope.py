"""The part of a page that spans lie in. A page may give many records, so each reads only that."""

from mypy_extensions import i64

from streamx.scan.outline import Element, Outline
from streamx.selection.spans import Span


def scope_of(outline: Outline, spans: list[Span]) -> Element:
    """The outermost element below the body with no more text than the innermost around `spans`."""
    if not spans:
        return outline.body
    element = _last_to_start_by(outline.elements, spans[0].start)
    while element.parent >= 0 and (element.end < spans[-1].end or element.chars == 0):
        element = outline.elements[element.parent]
    while element.parent > 0 and outline.elements[element.parent].chars == element.chars:
        element = outline.elements[element.parent]
    return element


def ancestors_of(outline: Outline, element: Element) -> list[Element]:
    """From the body down to the parent."""
    found: list[Element] = []
    while element.parent >= 0:
        element = outline.elements[element.parent]
        found.append(element)
    return found[::-1]


def _last_to_start_by(elements: list[Element], position: i64) -> Element:
    low: i64 = 0
    high: i64 = len(elements)
    while low + 1 < high:
        middle = (low + high) >> 1
        if elements[middle].start <= position:
            low = middle
        else:
            high = middle
    return elements[low]
