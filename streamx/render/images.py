"""Which images belong to the content. They have no text to select, so their neighbours decide."""

import re
from typing import Final, final

from mypy_extensions import i64

from streamx.scan import flags, tags
from streamx.scan.outline import Element, Outline
from streamx.selection.spans import Span

# An image is left out if it has one of these and the selected text beside it has not.
_APART: Final[i64] = (
    (flags.EXACT_CLUTTER & ~flags.HEADER)
    | (flags.PARTIAL_CLUTTER & ~(flags.NAMED_HEADER | flags.NAMED_POPUP))
    | flags.HIDDEN
    | flags.WIDGET
    | flags.NAMED_AUTHOR
    | flags.NAMED_COMMENTS
)
_MASTHEAD: Final[i64] = flags.HEADER | flags.NAMED_HEADER
_CAPTION: Final[i64] = flags.FIGURE | flags.NAMED_CAPTION
_MAX_CAPTION_BLOCKS: Final[i64] = 4
# An image with a side this short tracks the reader or spaces the layout.
_MAX_PIXEL_SIDE: Final = 3
# Lazy loaders keep the real source in one of the first, and a placeholder in `src`.
_SOURCES: Final = """data-src data-lazy-src data-original data-lazy nitro-lazy-src data-srcset
    data-lazy-srcset src srcset data-orig-file data-image data-url""".split()  # noqa: SIM905
_PLACEHOLDER: Final = re.compile(
    r"(?i)^(?:data|about|blob):"
    r"|(?:^|/)(?:blank|spacer|pixel|transparent|clear|1x1|placeholder|loading|lazy)\.(?:gif|png|svg)"
)
_CANDIDATE: Final = re.compile(r"[\s,]*+(\S*[^\s,])(?:,|\s++([\d.]*+)[^,]*+)?")
_STYLED_SIDE: Final = re.compile(r"(?i)(?<![\w-])(?:width|height)\s*:\s*(\d{1,5})(?:px|\s*;|$)")


@final
class Picture:
    def __init__(self, element: Element, source: str) -> None:
        self.element: Final = element
        self.source: Final = source  # as the page wrote it


def pictures_among(outline: Outline, spans: list[Span], scope: Element) -> list[Picture]:
    """The content's images, in document order."""
    if not spans or not scope.images:
        return []
    neighbourhood = _Neighbourhood(outline, spans, scope)
    found: list[Picture] = []
    for element in outline.elements[scope.index : scope.end_index]:
        if element.tag is not tags.IMG or not neighbourhood.includes(element):
            continue
        source = _source_of(outline, element)
        if not source or _is_pixel(element) or _is_avatar(element, source):
            continue
        if not (found and _repeats(found[-1], element)):
            found.append(Picture(element, source))
    return found


@final
class _Neighbourhood:
    def __init__(self, outline: Outline, spans: list[Span], scope: Element) -> None:
        self._outline: Final = outline
        self._scope: Final = scope
        # How many selected characters come before each of the scope's blocks
        self._selected: Final = [0] * int(scope.end_block - scope.first_block + 1)
        for span in spans:
            self._selected[span.block.index - scope.first_block + 1] += span.end - span.start
        for index in range(1, len(self._selected)):
            self._selected[index] += self._selected[index - 1]
        # For each of its elements, the nearest one around it with more text than a caption
        self._hosts: Final = [scope]
        for element in outline.elements[scope.index + 1 : scope.end_index]:
            is_host = element.chars > 0 and not self._is_only_a_caption(element)
            self._hosts.append(element if is_host else self._hosts[element.parent - scope.index])

    def includes(self, image: Element) -> bool:
        if image.flags & (flags.REMOVED | flags.MATH):
            return False
        blocks = self._outline.blocks
        host = self._hosts[image.index - self._scope.index]
        at = image.first_block
        if at < len(blocks) and blocks[at].start < image.start:
            return self._goes_with(image, host, at)
        before = self._goes_with(image, host, self._past_captions(at - 1, -1))
        after = self._goes_with(image, host, self._past_captions(at, 1))
        share = self._selected_before(host.end_block) - self._selected_before(host.first_block)
        return (before and after) or ((before or after) and 2 * share >= host.chars)

    def _goes_with(self, image: Element, host: Element, block: i64) -> bool:
        if not host.first_block <= block < host.end_block or not self._is_selected(block):
            return False
        apart = _APART if image.flags & (flags.ARTICLE | flags.MAIN) else _APART | _MASTHEAD
        return not image.flags & ~self._outline.blocks[block].holder.flags & apart

    def _selected_before(self, block: i64) -> int:
        return self._selected[block - self._scope.first_block]

    def _is_selected(self, block: i64) -> bool:
        return self._selected_before(block + 1) > self._selected_before(block)

    def _is_dropped_caption(self, block: i64) -> bool:
        if not self._scope.first_block <= block < self._scope.end_block:
            return False
        is_caption = self._outline.blocks[block].holder.flags & _CAPTION != 0
        return is_caption and not self._is_selected(block)

    def _is_only_a_caption(self, element: Element) -> bool:
        return self._past_captions(element.first_block, 1) >= element.end_block

    def _past_captions(self, block: i64, step: i64) -> i64:
        for _ in range(_MAX_CAPTION_BLOCKS):
            if not self._is_dropped_caption(block):
                break
            block += step
        return block


def _repeats(previous: Picture, image: Element) -> bool:
    """A lazy loader's copy for readers without scripts, just before or after the image."""
    other = previous.element
    is_one_a_copy = (image.flags ^ other.flags) & flags.NOSCRIPT != 0
    return is_one_a_copy and image.index - other.index <= 2


def _is_avatar(image: Element, source: str) -> bool:
    return "avatar" in image.hints.names or "avatar/" in source or "/avatars/" in source


def _is_pixel(image: Element) -> bool:
    attributes = image.attributes
    sides = [attributes.get(side, "").strip().removesuffix("px") for side in ("width", "height")]
    sides += _STYLED_SIDE.findall(attributes.get("style", ""))
    # Responsive images declare sides of 0 too, and leave their size to a style.
    return "srcset" not in attributes and any(
        len(side) == 1 and side.isdecimal() and int(side) <= _MAX_PIXEL_SIDE for side in sides
    )


def _source_of(outline: Outline, image: Element) -> str:
    previous = outline.elements[image.index - 1]
    for element in (image, previous) if previous.tag.name == "source" else (image,):
        for key in _SOURCES:
            source = element.attributes.get(key, "").strip()
            if key.endswith("srcset") and source:
                source = _largest(source)
            is_location = "/" in source or "." in source or key == "src"
            if source and is_location and not _PLACEHOLDER.search(source):
                return source
    return ""


def _largest(srcset: str) -> str:
    if srcset.startswith("data:"):
        return ""
    candidates: list[tuple[str, str]] = _CANDIDATE.findall(srcset.rstrip(", \t\n"))
    return max(candidates, key=_size, default=("", ""))[0]


def _size(candidate: tuple[str, str]) -> tuple[int, str]:
    """Sorts as the number does."""
    return len(candidate[1].partition(".")[0]), candidate[1]
