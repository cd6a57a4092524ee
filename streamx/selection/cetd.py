"""Content extraction via text density: the paper's threshold and marking."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from streamx.scan import flags
from streamx.scan.outline import Element, Outline
from streamx.selection.density import Densities
from streamx.selection.spans import Selection, spans_between

# The paper's λ, which scales the threshold
_SCALES: Final = {"balance": 1.0, "precision": 1.5, "recall": 0.5}
_CONTAINERS: Final = frozenset(["article", "main", "section", "div", "td", "body"])
_MAX_CLIMB: Final = 5
_NOT_SHOWN: Final[i64] = flags.HIDDEN | flags.NOSCRIPT


def all_content(outline: Outline, favor: str) -> Selection:
    densities = Densities(outline, outline.body, True)
    return _select(outline, marked_elements(outline, densities, favor), "cetd")


def article(outline: Outline) -> Selection:
    """The container of the densest subtree alone, without other dense text such as a ticker."""
    densities = Densities(outline, outline.body, True)
    densest = outline.elements[_densest_below(outline, densities)[0]]
    container = densest
    for _ in range(_MAX_CLIMB):
        if container.tag.name in _CONTAINERS and container.end_block > container.first_block + 1:
            break
        container = outline.parent_of(container)
    return _select(outline, [container], "cetd-article")


def marked_elements(outline: Outline, densities: Densities, favor: str) -> list[Element]:
    elements = outline.elements
    if outline.body.link_chars == 0:
        return [outline.body]
    densest = _densest_below(outline, densities)
    on_path = elements[densest[0]]
    threshold = densities.composite[on_path.index]
    while on_path.parent >= 0:
        on_path = elements[on_path.parent]
        threshold = min(threshold, densities.composite[on_path.index])
    threshold *= _SCALES[favor]
    marked = [elements[densest[0]]]
    index: i64 = 1
    while index < len(elements):
        if densities.composite[index] >= threshold:
            marked.append(elements[densest[index]])
            index += 1
        else:
            index = elements[index].end_index
    return marked


def _densest_below(outline: Outline, densities: Densities) -> vec[i64]:
    """For each element, the first one in its subtree with the highest DensitySum."""
    elements = outline.elements
    sums = densities.sums
    densest = vec[i64]([element.index for element in elements])
    for index in range(len(elements) - 1, 0, -1):
        parent = elements[index].parent
        challenger = densest[index]
        best = densest[parent]
        if sums[challenger] > sums[best] or (sums[challenger] == sums[best] and challenger < best):
            densest[parent] = challenger
    return densest


def _select(outline: Outline, marked: list[Element], strategy: str) -> Selection:
    spans = spans_between(outline, [(element.start, element.end) for element in marked])
    shown = [span for span in spans if not span.block.holder.flags & _NOT_SHOWN]
    return Selection(outline, shown or spans, strategy)
