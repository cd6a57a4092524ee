"""From the page's own nesting to the content's structure. Wrappers and layout fall away."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from streamx.render import nodes, walk
from streamx.render.images import Picture, pictures_among
from streamx.render.languages import language_of
from streamx.render.nodes import Node, Run
from streamx.render.notation import notations_in
from streamx.render.scope import ancestors_of, scope_of
from streamx.render.tables import grid_of
from streamx.render.text import item_number, needs_space
from streamx.render.walk import Walk
from streamx.scan import flags, tags
from streamx.scan.outline import Block, Element, Outline
from streamx.selection.spans import Span
from streamx.urls import absolute

# Deeper lists and quotes join the innermost one. Markdown parsers give up at about this depth.
_MAX_DEPTH: Final[i64] = 16
# A heading or link with more blocks than this was never closed.
_MAX_BLOCKS_INSIDE: Final[i64] = 4
_MARKS: Final[dict[str, i64]] = {
    "s": nodes.STRUCK,
    "del": nodes.STRUCK,
    "strike": nodes.STRUCK,
    "var": nodes.ITALIC,
    "dfn": nodes.ITALIC,
    "sup": nodes.RAISED,
    "sub": nodes.LOWERED,
}
_LISTS: Final = {"ul": "ul", "menu": "ul", "dir": "ul", "ol": "ol"}
# Each of these counts only directly inside the other.
_PARTS: Final = {"dt": "dl", "dd": "dl", "figcaption": "figure", "caption": "table"}
_GROUPS: Final = frozenset(["blockquote", "dl", "figure"])


def structure_of(
    outline: Outline, spans: list[Span], base: str | None, links: bool, images: bool
) -> Node:
    scope = scope_of(outline, spans)
    pictures = pictures_among(outline, spans, scope) if images else []
    builder = _Builder(outline, spans, pictures, base, links)
    if spans:
        builder.run_in_context(scope)
    return builder.root


@final
@mypyc_attr(acyclic=True)
class _Place:
    """Where content goes. A node joins the tree with its first content, so none is empty."""

    def __init__(self, node: Node, outer: _Place | None) -> None:
        self.node: Final = node
        self.outer: Final = outer
        self.depth: Final[i64] = 0 if outer is None else outer.depth + 1
        self.is_attached = outer is None


@final
@mypyc_attr(acyclic=True)
class _Setting:
    """What the open elements make of the text in them."""

    def __init__(self, place: _Place, marks: i64, link: str, box: Element | None) -> None:
        self.place: Final = place
        self.marks: Final = marks
        self.link: Final = link
        self.box: Final = box  # the heading or code block


@final
class _Builder(Walk):
    def __init__(
        self,
        outline: Outline,
        spans: list[Span],
        pictures: list[Picture],
        base: str | None,
        keeps_links: bool,
    ) -> None:
        super().__init__(outline, spans)
        self.root: Final = Node("")
        self._base: Final = base
        self._keeps_links: Final = keeps_links
        self._pictures: Final = pictures[::-1]
        self._notations: Final = notations_in(outline, spans)[::-1]
        self._first: Final[i64] = spans[0].start if spans else 0
        self._last: Final[i64] = spans[-1].end if spans else 0
        self._setting = _Setting(_Place(self.root, None), 0, "", None)
        self._outer_settings: Final[list[_Setting]] = []
        self._cells: dict[int, Node] = {}
        self._leaf: Node | None = None
        self._written: i64 = 0
        self._rule_in: _Place | None = None  # where an `hr` waits for content to follow it

    def run_in_context(self, scope: Element) -> None:
        """The elements around the scope still make its text code, a heading or an item."""
        holds_rows = scope.tag.name in ("tbody", "thead", "tfoot")
        for ancestor in ancestors_of(self.outline, scope):
            if ancestor.tag is tags.TABLE and not (holds_rows and ancestor.index == scope.parent):
                continue
            if self.enter(ancestor) == walk.TEXT_ONLY:
                self.write_until(self._last)
                break
        else:
            self.run(scope)
        self.end_leaf()

    def enter(self, element: Element) -> i64:
        pictures = self._pictures
        while pictures and pictures[-1].element.index < element.index:
            pictures.pop()
        holds_picture = len(pictures) > 0 and pictures[-1].element.index < element.end_index
        if element.tag is tags.IMG and holds_picture:
            self._add_picture(pictures.pop())
            return walk.SKIP
        if not holds_picture and not self.holds_selected_text(element):
            if element.tag.name == "hr" and not element.flags & (flags.HIDDEN | flags.REMOVED):
                self._rule_in = self._setting.place
            return walk.SKIP
        setting = self._setting
        self._outer_settings.append(setting)
        if element.own & flags.VERBATIM:
            self.end_leaf()
            self._setting = _Setting(setting.place, 0, "", element)
            return walk.TEXT_ONLY
        if element.tag.kind == tags.BLOCK:
            self.end_leaf()
            self._enter_block(element, setting)
        else:
            self._enter_inline(element, setting)
        return walk.DESCEND

    def leave(self, element: Element) -> None:
        if element.tag.kind == tags.BLOCK or element.own & flags.VERBATIM:
            self.end_leaf()
        self._setting = self._outer_settings.pop()

    def write(self, block: Block, start: i64, end: i64) -> i64:
        leaf = self._leaf
        if leaf is None or (leaf.block != block.index and leaf.block >= 0):
            leaf = self._start_leaf(block)
        setting = self._setting
        if leaf.block >= 0 and start != self._written and needs_space(block, self._written, start):
            leaf.runs.append(Run(" ", 0, ""))
        leaf.block = block.index
        notations = self._notations
        notation = notations.pop() if notations and notations[-1].start == start else None
        if notation is not None:
            end = notation.end
        elif notations and notations[-1].start < end:
            end = notations[-1].start
        run = Run(block.text[start - block.start : end - block.start], setting.marks, setting.link)
        if notation is not None:
            run.reading = notation.text
            if notation.is_formula:
                run.text = notation.text
                run.marks |= nodes.FORMULA
        if leaf.runs or leaf.kind == "pre" or _trim(run, run.text.lstrip()):
            leaf.runs.append(run)
        self._written = end
        return end

    def end_leaf(self) -> None:
        leaf = self._leaf
        if leaf is None:
            return
        self._leaf = None
        runs = leaf.runs
        while runs and not runs[-1].marks & nodes.IMAGE:
            if _trim(runs[-1], runs[-1].text.rstrip()):
                break
            runs.pop()
        if not runs:
            return
        place = self._setting.place
        parent = _attached(place)
        if self._rule_in is place and parent.children:
            parent.children.append(Node("hr"))
        self._rule_in = None
        parent.children.append(leaf)

    def _enter_inline(self, element: Element, setting: _Setting) -> None:
        marks = setting.marks | _MARKS.get(element.tag.name, 0)
        link = setting.link
        own = element.own
        # Word processors wrap whole documents in a `b` that is not bold.
        if own & flags.BOLD and "normal" not in element.attributes.get("style", ""):
            marks |= nodes.BOLD
        if own & flags.ITALIC:
            marks |= nodes.ITALIC
        if own & flags.CODE:
            marks |= nodes.CODE
        if element.tag is tags.A and self._keeps_links:
            link = self._target_of(element)
            marks = marks | nodes.LINKED if link else marks & ~nodes.LINKED
        if marks != setting.marks or link != setting.link:
            self._setting = _Setting(setting.place, marks, link, setting.box)

    def _target_of(self, link: Element) -> str:
        reference = link.attributes.get("href", "")
        is_permalink = link.flags & flags.HEADING != 0 and reference.startswith("#")
        if is_permalink or reference == "#" or _is_left_open(link):
            return ""
        return absolute(reference, self._base)

    def _enter_block(self, element: Element, setting: _Setting) -> None:
        if element.own & flags.HEADING:
            self._setting = _Setting(setting.place, setting.marks, setting.link, element)
            return
        place = self._place_for(element, setting.place)
        if place is not setting.place:
            self._setting = _Setting(place, setting.marks, setting.link, setting.box)

    def _place_for(self, element: Element, place: _Place) -> _Place:
        name = element.tag.name
        if element.tag is tags.LI:
            return self._place_for_item(element, place)
        if element.tag.number == tags.CELL.number:
            cell = self._cells.get(element.index)
            return place if cell is None else _Place(cell, _table_around(place))
        if place.depth >= _MAX_DEPTH - 1:
            return place
        if name in _LISTS:
            return _Place(Node(_LISTS[name]), place)
        if name == "caption" and place.is_attached:
            return place  # only one that comes first is the table's
        if name in _GROUPS or _PARTS.get(name) == place.node.kind:
            return _Place(Node(name), place)
        if element.tag is tags.TABLE and _table_around(place) is None:
            grid = grid_of(self.outline, element)
            if grid is not None and not any(self._is_all_in(index) for index in grid.cells):
                self._cells = grid.cells
                return _Place(grid.table, place)
        return place

    def _place_for_item(self, element: Element, place: _Place) -> _Place:
        if _is_left_open(element) and self._is_all_in(element.index):
            return place  # the list lays out the page
        if place.node.kind == "li" and place.outer is not None:
            _attached(place)
            place = place.outer
        elif not place.node.is_list():
            if place.depth >= _MAX_DEPTH - 1:
                return place
            place = _list_for_strays(place)
        item = Node("li")
        item.number = item_number(self.outline.parent_of(element), element)
        return _Place(item, place)

    def _is_all_in(self, index: int) -> bool:
        element = self.outline.elements[index]
        return element.start <= self._first and self._last <= element.end

    def _start_leaf(self, block: Block | None) -> Node:
        self.end_leaf()
        box = self._setting.box
        if box is not None and box.own & flags.VERBATIM:
            leaf = self._code(box)
        elif box is not None and (self._written <= box.start or not _is_left_open(box)):
            leaf = Node(box.tag.name)
            leaf.number = ord(box.tag.name[1]) - ord("0")
        elif block is not None and block.holder.flags & flags.CODE and "\n" in block.text:
            leaf = self._code(block.holder)
        else:
            leaf = Node("p")
        self._leaf = leaf
        return leaf

    def _code(self, element: Element) -> Node:
        code = Node("pre")
        code.language = language_of(self.outline, element)
        return code

    def _add_picture(self, picture: Picture) -> None:
        setting = self._setting
        description = " ".join(picture.element.attributes.get("alt", "").split())
        run = Run(description, setting.marks & nodes.LINKED | nodes.IMAGE, setting.link)
        run.source = absolute(picture.source, self._base)
        if not run.source:
            return
        runs = (self._leaf or self._start_leaf(None)).runs
        if runs and not self.splits_a_word(picture.element):
            is_same_link = runs[-1].link == run.link
            runs.append(Run(" ", run.marks & nodes.LINKED if is_same_link else 0, run.link))
        runs.append(run)


def _trim(run: Run, text: str) -> bool:
    """Whether any text is left."""
    if len(text) != len(run.text):
        run.text = run.reading = text
    return len(text) > 0


def _is_left_open(element: Element) -> bool:
    return element.end_block - element.first_block > _MAX_BLOCKS_INSIDE


def _table_around(place: _Place | None) -> _Place | None:
    while place is not None and place.node.kind != "table":
        place = place.outer
    return place


def _list_for_strays(place: _Place) -> _Place:
    """Items without a list share one with the items just before them."""
    siblings = place.node.children
    continues = len(siblings) > 0 and siblings[-1].kind == "ul"
    stray = _Place(siblings[-1] if continues else Node("ul"), place)
    stray.is_attached = continues
    return stray


def _attached(place: _Place) -> Node:
    """The node that takes a place's content, once it is in the tree."""
    node = place.node
    outer = place.outer
    if outer is None:
        return node
    # Lists and tables hold only their own parts. Anything else goes in the last item, or outside.
    if node.is_list() and node.children:
        return node.children[-1]
    if node.is_list() or node.kind == "table":
        return _attached(outer)
    _attach(place, outer)
    return outer.node.children[-1] if node.kind == "li" else node


def _attach(place: _Place, outer: _Place) -> None:
    if place.is_attached:
        return
    place.is_attached = True
    node = place.node
    is_part = node.kind in ("li", "td", "th", "caption")
    if not is_part:
        _attached(outer).children.append(node)
        return
    if outer.outer is not None:
        _attach(outer, outer.outer)
    if node.kind == "li":
        outer.node.children.append(node)
    elif node.kind == "caption":
        outer.node.children.insert(0, node)
