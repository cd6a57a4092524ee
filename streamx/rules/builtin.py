"""Corrects the general selection on pages of a known platform.

It works from the outline, and one paragraph's ancestors tell it that a page is of none.
"""

from collections.abc import Iterator
from typing import Final

from streamx.metadata.urls import host_of
from streamx.options import Options
from streamx.rules.platforms import CONVENTIONS, SITES, Platform
from streamx.scan import flags
from streamx.scan.outline import Element, Outline
from streamx.scan.scanner import Scan
from streamx.selection.spans import Selection, Span, whole
from streamx.selection.strategies import Selector

_PLATFORMS: Final = {name: each for each in (*SITES, *CONVENTIONS) for name in each.bodies}
_NOT_CONTENT: Final = flags.EXACT_CLUTTER | flags.PARTIAL_CLUTTER | flags.CONTROL
# Below this confidence, the whole page is searched for a body that the model may have missed.
_DOUBTFUL: Final = 0.7
# A conventional name on less text than this may be on a teaser.
_MIN_CONVENTIONAL_BODY: Final = 500


class GeneralSelector:
    """The options' strategy, and after `auto` the built-in extractors."""

    def __init__(self, options: Options) -> None:
        self._selector = Selector(options)
        # They leave text out, so they stand back when more of it is asked for.
        is_strict = options.favor != "recall" and options.remove_exact and options.remove_partial
        self._refines = is_strict and options.site_extractors and options.strategy == "auto"

    def select(self, found: Scan) -> Selection:
        selection = self._selector.select(found)
        if self._refines:
            refine(selection, host_of(found.url or found.head.links.get("canonical", "")))
        return selection


def refine(selection: Selection, host: str) -> None:
    """Changes its spans and its strategy, and leaves the rest as the model judged it."""
    platform = _around_longest_paragraph(selection, f".{host}") or _overlooked(selection)
    if platform is None:
        return
    outline = selection.outline
    bodies = _named(outline, platform.bodies)
    is_convention = platform in CONVENTIONS
    if is_convention and (len(bodies) > 1 or bodies[0].chars < _MIN_CONVENTIONAL_BODY):
        bodies = []
    clutter = _named(outline, platform.clutter)
    chosen = {span.block.index for span in selection.spans}
    if platform.confines:
        chosen &= {index for body in bodies for index in _blocks_of(body)}
    chosen.update(_missed(selection, chosen, bodies, platform.least_share))
    blocks = [whole(outline.blocks[index]) for index in sorted(chosen)]
    spans = _without(blocks, clutter)
    if spans and (not is_convention or _size(spans) != _size(selection.spans)):
        selection.spans = spans
        selection.strategy = platform.name


def _around_longest_paragraph(selection: Selection, host: str) -> Platform | None:
    longest: Span | None = None
    for span in selection.spans:
        if longest is None or span.block.chars > longest.block.chars:
            longest = span
    found: Platform | None = None
    element = selection.outline.body if longest is None else longest.block.holder
    while element.parent >= 0:
        for name in element.hints.names.split():
            platform = _PLATFORMS.get(name)
            if platform is None or (platform.hosts and not host.endswith(platform.hosts)):
                continue
            if platform not in CONVENTIONS:
                return platform
            found = platform
        element = selection.outline.parent_of(element)
    return found


def _overlooked(selection: Selection) -> Platform | None:
    if selection.page_type != "article" or (selection.confidence or 0.0) >= _DOUBTFUL:
        return None
    return next((each for each in CONVENTIONS if _named(selection.outline, each.bodies)), None)


def _named(outline: Outline, names: list[str]) -> list[Element]:
    """The outermost elements with text that have one of the names."""
    found: list[Element] = []
    matching = {hints for hints in outline.hints if _has_any(hints.names, names)}
    index = 1 if matching else len(outline.elements)
    while index < len(outline.elements):
        element = outline.elements[index]
        index += 1
        if element.chars and element.hints in matching:
            found.append(element)
            index = element.end_index
    return found


def _has_any(own: str, names: list[str]) -> bool:
    for name in names:  # noqa: SIM110 (a generator is slow when compiled)
        if len(name) <= len(own) and name in own and name in own.split():
            return True
    return False


def _blocks_of(element: Element) -> range:
    return range(element.first_block, element.end_block)


def _missed(
    selection: Selection, chosen: set[int], bodies: list[Element], least_share: float
) -> Iterator[int]:
    """The visible blocks of each body of which too little was chosen."""
    blocks = selection.outline.blocks
    missed: list[Element] = []
    for body in bodies:
        taken = sum(blocks[index].chars for index in _blocks_of(body) if index in chosen)
        if float(taken) < least_share * float(body.chars):
            missed.append(body)
    if not missed:
        return
    from streamx.selection.learned.view import View

    view = View(selection.outline, 0)
    visible = {block.index for block in view.blocks}
    visible -= {span.block.index for span in selection.comments}
    for body in missed:
        if view.flags[body.index] & flags.EXACT_CLUTTER:
            continue
        apart = _NOT_CONTENT & ~view.flags[body.index]
        for index in _blocks_of(body):
            if index in visible and not view.flags[blocks[index].holder.index] & apart:
                yield index


def _without(spans: list[Span], holes: list[Element]) -> list[Span]:
    """Both are in document order."""
    kept: list[Span] = []
    next_hole = 0
    for span in spans:
        start = span.start
        while next_hole < len(holes) and holes[next_hole].start < span.end:
            hole = holes[next_hole]
            if hole.start > start:
                kept.append(Span(span.block, start, hole.start))
            start = max(start, hole.end)
            if hole.end > span.end:
                break
            next_hole += 1
        if start < span.end:
            kept.append(Span(span.block, start, span.end))
    return kept


def _size(spans: list[Span]) -> int:
    return sum(span.end - span.start for span in spans)
