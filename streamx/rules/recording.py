"""A page's elements in a flat list, for selectors that are only known after the pass."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from streamx.rules import excerpts
from streamx.rules.gathering import Match
from streamx.rules.listeners import NestingListener
from streamx.rules.matching import Matcher, Program, Scope
from streamx.rules.selectors import add_selector
from streamx.scan import flags
from streamx.scan.outline import Element, Outline
from streamx.selection.spans import Selection


class Node:
    """An element of a page."""

    __slots__ = (
        "_page",
        "attributes",
        "depth",
        "element",
        "end",
        "index",
        "name",
        "parent",
        "pieces",
    )

    def __init__(
        self, page: Recording, name: str, attributes: dict[str, str], element: Element | None
    ) -> None:
        self._page = page
        self.name = name
        self.attributes = attributes
        self.element = element
        self.parent = page.open_node
        self.depth: int = 0 if self.parent is None else self.parent.depth + 1
        self.index = len(page.nodes)
        self.end = self.index + 1  # one past its last descendant
        self.pieces = slice(len(page.pieces), None)  # its share of the text that the outline lacks

    @property
    def text(self) -> str:
        """With a line for each block. A script's text is its source."""
        return excerpts.text_of(self.as_match(), self._page.outline).strip()

    def select(self, css: str) -> list[Node]:
        """The elements inside it that match, in document order."""
        return self._page.select(css, self)

    def lineage(self) -> Iterator[Node]:
        """Itself, then each of its ancestors."""
        node: Node | None = self
        while node is not None:
            yield node
            node = node.parent

    def as_match(self) -> Match:
        match = Match(self.element, self.name == "html")
        if not match.is_in_outline():
            match.pieces.extend(self._page.pieces[self.pieces])
        return match

    def __repr__(self) -> str:
        return f"<Node {self.name} {self.attributes}>"


class Recording(NestingListener):
    """Its `outline` is set after the pass."""

    outline: Outline

    def __init__(self) -> None:
        super().__init__()
        self.nodes: list[Node] = []
        self.pieces: list[str] = []
        self.open_node: Node | None = None

    def opened(self, name: str, attributes: dict[str, str], element: Element | None) -> None:
        self.open_node = Node(self, name, attributes, element)
        self.nodes.append(self.open_node)

    def data(self, text: str) -> None:
        node = self.open_node
        if node is not None and (node.element is None or node.element.flags & flags.MUTED):
            self.pieces.append(text)

    def closed(self) -> None:
        if (node := self.open_node) is not None:
            node.end = len(self.nodes)
            node.pieces = slice(node.pieces.start, len(self.pieces))
            self.open_node = node.parent

    def select(self, css: str, inside: Node | None = None) -> list[Node]:
        program, bits, scope = _compiled(css, inside is not None)
        matcher = Matcher(program)
        nodes = self.nodes
        outside = 0
        if inside is not None and scope is not None:
            matcher.open(inside.name, inside.attributes)
            matcher.enter(scope)
            nodes = nodes[inside.index + 1 : inside.end]
            outside = inside.depth
        found = []
        for node in nodes:
            for _ in range(matcher.depth + outside - node.depth):
                matcher.close()
            if matcher.open(node.name, node.attributes) & bits:
                found.append(node)
        return found

    def selection(self, nodes: Iterable[Node], without: Iterable[Node], name: str) -> Selection:
        """The text of some elements, less that of others inside or around them."""
        left_out = {node.index for node in without}
        wanted = {node.index for node in nodes}
        matches: list[Match] = []
        match_end = hole_end = 0
        for index in sorted(wanted | left_out):
            node = self.nodes[index]
            if index < hole_end:
                continue
            if index in left_out:
                hole_end = node.end
                if node.element is not None:
                    excerpts.drop_images_in([node.element], self.outline)
                    if index < match_end:
                        matches[-1].holes.append(node.element)
            elif index >= match_end:
                match_end = node.end
                matches.append(node.as_match())
        return excerpts.selection_of(matches, self.outline, name)


@lru_cache(maxsize=256)
def _compiled(css: str, is_scoped: bool) -> tuple[Program, int, Scope | None]:
    program = Program()
    scope = program.new_scope(None) if is_scoped else None
    return program, add_selector(program, css, scope), scope
