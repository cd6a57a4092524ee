"""The content in the page's own elements and attributes."""

from typing import Final, final

from mypy_extensions import i64

from streamx.render import walk
from streamx.render.html import escaped_text, escaped_value
from streamx.render.images import pictures_among
from streamx.render.safety import is_safe_attribute, safe_tag
from streamx.render.scope import scope_of
from streamx.render.walk import Walk
from streamx.scan import flags, tags
from streamx.scan.outline import Block, Element, Outline
from streamx.selection.spans import Span, whole

_VOID: Final = frozenset("area br col embed hr img input param source track wbr".split())  # noqa: SIM905
# These only hold the content, so what is in them is written without them.
_CONTAINERS: Final = frozenset("body main article section div center form td li".split())  # noqa: SIM905
_NEED_PARENT: Final = frozenset("tr tbody thead tfoot caption th dt dd".split())  # noqa: SIM905
# These mean something without text.
_SPACERS: Final = frozenset("br wbr hr td th col colgroup source".split())  # noqa: SIM905
_CLEANED: Final = frozenset(["form", "object"])
_UNSEEN: Final[i64] = flags.HIDDEN | flags.NOSCRIPT | flags.REMOVED


def to_original(outline: Outline, spans: list[Span], images: bool, dirty: bool) -> str:
    """`dirty` keeps the elements without text too: images, frames, controls and widgets."""
    if not spans:
        return ""
    scope = scope_of(outline, spans)
    pictures = pictures_among(outline, spans, scope) if images and not dirty else []
    writer = _Writer(outline, spans, [each.element for each in pictures], dirty)
    writer.run_inside(scope)
    return "".join(writer.parts).strip()


def uncleaned(outline: Outline, spans: list[Span]) -> list[Span]:
    """The spans, and all that was dropped from their container but the page's own landmarks."""
    if not spans:
        return spans
    container = scope_of(outline, spans)
    if container.tag is tags.P:
        container = outline.parent_of(container)
    shown = 0
    for span in spans:
        shown |= span.block.holder.flags
    landmarks = 0 if container.flags & flags.ARTICLE else flags.EXACT_CLUTTER
    apart = (_UNSEEN | landmarks) & ~shown
    blocks = outline.blocks[container.first_block : container.end_block]
    return [whole(block) for block in blocks if not block.holder.flags & apart]


@final
class _Writer(Walk):
    def __init__(
        self, outline: Outline, spans: list[Span], pictures: list[Element], dirty: bool
    ) -> None:
        super().__init__(outline, spans)
        self.parts: Final[list[str]] = []
        self._pictures: Final = pictures[::-1]
        self._dirty: Final = dirty
        self._end_tags: Final[list[str]] = []
        self._first: Final = spans[0].start
        self._last: Final = spans[-1].end
        self._container: i64 = -1
        self._written: i64 = -1
        self._is_parted = True  # whether a tag already parts the text so far from the next block

    def run_inside(self, scope: Element) -> None:
        while scope.tag.name in _NEED_PARENT or (
            scope.flags & flags.VERBATIM and not scope.own & flags.VERBATIM
        ):
            scope = self.outline.parent_of(scope)
        self._container = scope.parent
        self.run(scope)

    def enter(self, element: Element) -> i64:
        if not self._is_kept(element):
            return walk.SKIP
        name = safe_tag(element.tag.name)
        if self._is_container(element):
            self._container = element.index
            name = "pre" if element.own & flags.VERBATIM else ""
        elif element.own & flags.MATH:
            self.parts.append('<span class="math">')
            self._end_tags.append("</span>")
            return walk.TEXT_ONLY
        elif name in _CLEANED and not self._dirty:
            name = ""
        if element.flags & flags.VERBATIM and element.tag.kind == tags.BLOCK:
            self._drop_line_feed()
        if name == "img" and not self._is_parted and not self.splits_a_word(element):
            self.parts.append(" ")
        if name:
            self.parts.append(_start_tag(name, element.attributes))
            self._is_parted |= element.tag.kind == tags.BLOCK or name == "br"
        self._end_tags.append(f"</{name}>" if name and name not in _VOID else "")
        return walk.DESCEND

    def leave(self, element: Element) -> None:
        end_tag = self._end_tags.pop()
        self.parts.append(end_tag)
        in_code = self.outline.parent_of(element).flags & flags.VERBATIM
        if end_tag and element.tag.kind == tags.BLOCK and not in_code:
            self.parts.append("\n")
            self._is_parted = True

    def write(self, block: Block, start: i64, end: i64) -> i64:
        if start != self._written and not self._is_parted:
            self.parts.append("\n" if start == block.start else " ")
        self.parts.append(escaped_text(block.text[start - block.start : end - block.start]))
        self._written = end
        self._is_parted = False
        return end

    def _is_container(self, element: Element) -> bool:
        holds_all = element.start <= self._first and self._last <= element.end
        return holds_all and element.parent == self._container and element.tag.name in _CONTAINERS

    def _is_kept(self, element: Element) -> bool:
        pictures = self._pictures
        while pictures and pictures[-1].index < element.index:
            pictures.pop()
        if self.holds_selected_text(element) or (
            pictures and pictures[-1].index < element.end_index
        ):
            return True
        if element.own & _UNSEEN or element.flags & flags.VERBATIM:
            return False  # in code, the text has the line ends already
        if element.tag.number == tags.CELL.number:
            return True
        if element.chars or not self._is_beside_text(element):
            return False
        return self._dirty or element.tag.name in _SPACERS

    def _is_beside_text(self, element: Element) -> bool:
        if self._dirty or element.tag.name != "br":
            return True
        return element.start <= self._written + 1 or element.start == self.position

    def _drop_line_feed(self) -> None:
        """A highlighter's element for a line ends the line before it."""
        if self.parts and self.parts[-1].endswith("\n"):
            self.parts[-1] = self.parts[-1][:-1]


def _start_tag(name: str, attributes: dict[str, str]) -> str:
    if not attributes:
        return f"<{name}>"
    kept = [
        f' {key}="{escaped_value(value)}"'
        for key, value in attributes.items()
        if is_safe_attribute(key, value)
    ]
    return f"<{name}{''.join(kept)}>"
