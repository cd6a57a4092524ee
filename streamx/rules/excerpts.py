"""From what selectors have matched to text, and to selections that can be rendered."""

from collections.abc import Iterable, Sequence
from io import BytesIO

from streamx.options import Options
from streamx.page import Page
from streamx.render.notation import Reader
from streamx.render.text import needs_space
from streamx.rules.gathering import Match
from streamx.scan import flags, tags
from streamx.scan.builder import Builder
from streamx.scan.hints import NO_HINTS
from streamx.scan.outline import Element, Outline
from streamx.scan.scanner import scan
from streamx.selection.spans import Selection, Span, spans_between, whole


def ranges_without(element: Element, holes: Iterable[Element]) -> list[tuple[int, int]]:
    """`holes` are in document order, and those outside the element do no harm."""
    ranges = []
    start = element.start
    for hole in holes:
        ranges.append((start, min(hole.start, element.end)))
        start = max(start, hole.end)
    return [*ranges, (start, element.end)]


def ranges_of(match: Match, outline: Outline) -> list[tuple[int, int]]:
    return ranges_without(match.element or outline.body, match.holes)


def text_of(match: Match, outline: Outline) -> str:
    """With a line for each block."""
    if not match.is_in_outline():
        return "".join(match.pieces)
    spans = spans_between(outline, ranges_of(match, outline))
    reader = Reader(outline, spans)
    parts: list[str] = []
    previous: Span | None = None
    for span in spans:
        if previous is not None and previous.block is not span.block:
            parts.append("\n")
        elif previous is not None and needs_space(span.block, previous.end, span.start):
            parts.append(" ")
        parts.append(reader.text_of(span))
        previous = span
    return "".join(parts).strip()


def selection_of(matches: Sequence[Match], outline: Outline, name: str) -> Selection:
    """Text that the outline lacks, such as a `title`'s, makes all of it plain paragraphs."""
    if any(not each.is_in_outline() and "".join(each.pieces).strip() for each in matches):
        return selection_of_text("\n".join(text_of(each, outline) for each in matches), name)
    recorded = (each for each in matches if each.is_in_outline())
    ranges = [part for each in recorded for part in ranges_of(each, outline)]
    return Selection(outline, spans_between(outline, ranges), name)


def drop_images_in(removed: Iterable[Element], outline: Outline) -> None:
    """Images have no positions to leave out, so renderers go by their flags."""
    for root in removed:
        for element in outline.elements[root.index : root.end_index]:
            if element.chars == 0:
                element.own |= flags.REMOVED
                element.flags |= flags.REMOVED


def selection_of_text(text: str, name: str) -> Selection:
    """A paragraph for each line."""
    builder = Builder(Element(tags.BODY, NO_HINTS, 0), False)
    for line in text.encode(errors="replace").decode().splitlines():
        builder.open(Element(tags.P, NO_HINTS, tags.P.flags))
        builder.write(line)
        builder.close()
    return _all_of(builder.finish(), name)


def selection_of_html(html: str, name: str, options: Options) -> Selection:
    page = Page(BytesIO(html.encode(errors="replace")), content_type="text/html; charset=utf-8")
    limits = Options(max_depth=options.max_depth, max_page_size=options.max_page_size)
    return _all_of(scan(page, limits, options.needs_markup).outline, name)


def _all_of(outline: Outline, name: str) -> Selection:
    return Selection(outline, [whole(block) for block in outline.blocks], name)
