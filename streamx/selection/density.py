"""The densities of Sun, Song and Liao, "DOM Based Content Extraction via Text Density" (2011).

Where the paper is silent, these follow its first author's implementation.
"""

from math import e, log
from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from streamx.scan.outline import Element, Outline

_DIGITS: Final = 3


def text_density(element: Element) -> float:
    return _at_least_one(element.chars) / _at_least_one(element.tags) if element.chars else 0.0


def composite_density(chars: i64, tags: i64, links: i64, link_tags: i64, page: float) -> float:
    """`links` counts link characters, and `page` is their share of the body's characters."""
    if chars == 0:
        return 0.0
    size = float(chars)
    tag_count = _at_least_one(tags)
    link_size = _at_least_one(links)
    base = log(size / _at_least_one(chars - links) * link_size + page * size + e)
    return (
        size / tag_count * log(size / link_size * tag_count / _at_least_one(link_tags)) / log(base)
    )


def link_share(outline: Outline) -> float:
    return _at_least_one(outline.body.link_chars) / _at_least_one(outline.body.chars)


def density_of(element: Element, page: float) -> float:
    return composite_density(
        element.chars, element.tags, element.link_chars, element.link_tags, page
    )


def _density_of_run(length: i64, page: float) -> float:
    size = float(length)
    return size * log(size) / log(log(size * page + e))


def _at_least_one(count: i64) -> float:
    return float(count) if count > 0 else 1.0


@final
class Densities:
    """The composite density and the DensitySum of `root` and its children, or of all below it."""

    def __init__(self, outline: Outline, root: Element, all_below: bool) -> None:
        page = link_share(outline)
        elements = outline.elements
        self.composite: Final = vec[float]([0.0] * len(elements))
        self.sums: Final = vec[float]([0.0] * len(elements))
        index = root.index
        while index < root.end_index:
            element = elements[index]
            density = self.composite[index] = density_of(element, page)
            if element.tags == 0:
                self.sums[index] = density
            if element is not root:
                self.sums[element.parent] += density
            index = index + 1 if all_below or element is root else element.end_index
        for run in range(len(outline.run_owners)):
            owner = outline.run_owners[run]
            if (all_below or owner == root.index) and elements[owner].tags:
                self.sums[owner] += _density_of_run(outline.run_lengths[run], page)


def describe(element: Element, densities: Densities) -> dict[str, Any]:
    """An element's counters and scores, as records give them."""
    return {
        "chars": element.chars,
        "tags": element.tags,
        "link_chars": element.link_chars,
        "link_tags": element.link_tags,
        "text_density": round(text_density(element), _DIGITS),
        "composite_density": round(densities.composite[element.index], _DIGITS),
        "density_sum": round(densities.sums[element.index], _DIGITS),
    }
