"""Every element of a page with its densities, for people to look at."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self
from urllib.parse import urljoin

from streamx.scan import tags
from streamx.scan.outline import Element, Outline
from streamx.selection.density import Densities, describe
from streamx.selection.spans import Selection


class _Page:
    """What the elements of one page share. Text and paths are only built when asked for."""

    def __init__(self, outline: Outline, base: str | None) -> None:
        self.outline = outline
        self.base = base

    @cached_property
    def steps(self) -> list[str]:
        """Each element's own step of an XPath."""
        elements = self.outline.elements
        totals = Counter((each.parent, each.tag.name) for each in elements)
        seen: Counter[tuple[int, str]] = Counter()
        steps = []
        for element in elements:
            key = element.parent, element.tag.name
            seen[key] += 1
            steps.append(f"{key[1]}[{seen[key]}]" if totals[key] > 1 else key[1])
        return steps

    def absolute(self, href: str) -> str:
        try:
            return urljoin(self.base or "", href.strip())
        except ValueError:
            return href


@dataclass(slots=True, eq=False, repr=False)
class ScoredElement:
    """An element's counters and scores. Elements sort by composite density."""

    _page: _Page
    _element: Element
    depth: int
    selected: bool
    chars: int
    tags: int
    link_chars: int
    link_tags: int
    text_density: float
    composite_density: float
    density_sum: float

    @property
    def path(self) -> str:
        """Where it is, as an XPath."""
        steps = []
        index = self._element.index
        while index >= 0:
            steps.append(self._page.steps[index])
            index = self._page.outline.elements[index].parent
        return "/html/" + "/".join(reversed(steps))

    @property
    def text(self) -> str:
        return self._page.outline.text_of(self._element)

    @property
    def links(self) -> list[str]:
        """The targets of the links in it, absolute if the page's URL is known."""
        inside = self._page.outline.elements[self._element.index : self._element.end_index]
        return [
            self._page.absolute(each.attributes["href"])
            for each in inside
            if each.tag is tags.A and "href" in each.attributes
        ]

    def to_dict(self, with_text: bool = False) -> dict[str, Any]:
        return {name: getattr(self, name) for name in (_WITH_TEXT if with_text else _KEYS)}

    def __lt__(self, other: Self) -> bool:
        return self.composite_density < other.composite_density

    def __repr__(self) -> str:
        return f"<ScoredElement {self.path} composite_density={self.composite_density}>"


_KEYS = (
    *("path", "depth", "chars", "tags", "link_chars", "link_tags"),
    *("text_density", "composite_density", "density_sum", "selected"),
)
_WITH_TEXT = (*_KEYS, "text", "links")


def scored_elements(selection: Selection, base: str | None) -> list[ScoredElement]:
    """An element counts as selected when it has text and all of it is in the selection."""
    outline = selection.outline
    page = _Page(outline, base)
    densities = Densities(outline, outline.body, True)
    is_selected = _coverage(selection)
    scored: list[ScoredElement] = []
    for element in outline.elements:
        depth = scored[element.parent].depth + 1 if element.parent >= 0 else 0
        scores = describe(element, densities)
        scored.append(ScoredElement(page, element, depth, is_selected(element), **scores))
    return scored


def _coverage(selection: Selection) -> Callable[[Element], bool]:
    """A test of whether an element lies inside one unbroken stretch of selected spans."""
    starts: list[int] = []
    ends: list[int] = []
    for span in selection.spans:
        if ends and span.start <= ends[-1] + 1:
            ends[-1] = span.end
        else:
            starts.append(span.start)
            ends.append(span.end)

    def covers(element: Element) -> bool:
        # An element's range may take in the position between two blocks.
        stretch = bisect_right(starts, element.start + 1) - 1
        return element.chars > 0 and stretch >= 0 and element.end <= ends[stretch] + 1

    return covers
