"""What a page declares about itself, wherever in the page it does so."""

from typing import Final, final

from mypy_extensions import i64

from streamx.scan import flags, tags
from streamx.scan.linked_data import LinkedData, Node, type_name
from streamx.scan.outline import Block, Element, Outline

# How many of each kind are kept. A page's own metadata comes long before that many.
_MAX_KEPT: Final = 1024
_MAX_IMAGES: Final = 128
# A byline or a date is at most this many blocks below its headline.
BYLINE_REACH: Final[i64] = 30
_TITLE_OPENING: Final = 20
_AFTER_ARTICLE: Final[i64] = flags.FOOTER | flags.NAMED_COMMENTS

# What an element's `itemprop`, RDFa `property` or `rel` says that it holds
_ROLES: Final = {
    word: role
    for role, words in {
        "author": "author creator",
        "name": "name",
        "headline": "headline",
        "published": "datepublished datecreated issued created date",
        "modified": "datemodified modified dateupdate",
        "publisher": "publisher",
        "description": "description",
        "image": "image thumbnailurl",
        "category": "articlesection category",
        "tag": "keywords tag",
    }.items()
    for word in words.split()
}
_RESPONSES: Final = ("comment", "usercomments", "review")
_LINK_RELATIONS: Final = frozenset(["canonical", "icon", "apple-touch-icon", "image_src"])
_NO_VALUES: Final[list[str]] = []


@final
class Mark:
    """An element with a role in the metadata, or a microdata item, or both.

    For a `meta` or `link` tag, `element` is the one around it. If an element turns out to hold no
    text, its `index` is another element's.
    """

    def __init__(self, element: Element, value: str | None, item: Mark | None) -> None:
        self.element: Final = element
        self.value: Final = value  # from an attribute, which outranks the text
        self.item: Final = item  # the microdata item that it is a property of
        self.item_type = ""


@final
class Head:
    def __init__(self) -> None:
        self.title: str | None = None
        self.language: str | None = None
        self.base: str | None = None
        self.links: Final[dict[str, str]] = {}  # the first `href` of each relation
        self.json_ld: Final[list[str]] = []
        self.images: Final[list[tuple[Element, dict[str, str]]]] = []
        self.needs_whole_page = False
        self.keeps_meta_tags = False
        self.meta_tags: Final[list[dict[str, str]]] = []
        self._metas: Final[dict[str, list[str]]] = {}
        self._marks: Final[dict[str, list[Mark]]] = {}
        self._open_items: Final[list[Mark]] = []
        self._linked_data: Final = LinkedData()
        self._scripts_parsed = 0
        self._progress: _Progress | None = None

    def metas(self, name: str) -> list[str]:
        """The `content` of each meta tag with this name or property, given in lower case."""
        return self._metas.get(name, _NO_VALUES)

    def meta(self, name: str) -> str:
        """The first of `metas`, or an empty string."""
        values = self.metas(name)
        return values[0] if values else ""

    def marks(self, role: str) -> list[Mark]:
        """In document order. Beside those of `_ROLES`, the roles are "time", for an element with
        only a `datetime`, and "response", for an item that is a comment or a review."""
        return self._marks.get(role) or []

    def linked_data(self) -> LinkedData:
        while self._scripts_parsed < len(self.json_ld):
            self._linked_data.add(self.json_ld[self._scripts_parsed])
            self._scripts_parsed += 1
        return self._linked_data

    def declare(self, name: str, attributes: dict[str, str], inside: Element) -> None:
        """An `html`, `head`, `body`, `meta`, `link` or `base` tag."""
        if name == "meta":
            self._declare_meta(attributes, inside)
        elif name == "link":
            self._declare_link(attributes)
        elif name == "base":
            self.base = self.base or attributes.get("href")
        else:
            self.language = self.language or attributes.get("lang") or attributes.get("xml:lang")

    def annotate(self, element: Element, attributes: dict[str, str]) -> None:
        """An element that is opening, and has one of the attributes that carry metadata."""
        names = attributes.get("itemprop") or attributes.get("property") or attributes.get("rel")
        role = _role_of(names) if names else ""
        moment = attributes.get("datetime")
        item_type = attributes.get("itemtype")
        if not role and moment:
            role = "time"
        if not role and item_type is None:
            return
        value = moment or attributes.get("content") or attributes.get("src")
        mark = Mark(element, value, self._current_item())
        if role:
            self._keep(mark, role)
        if item_type is not None:
            mark.item_type = type_name(item_type.strip())
            self._open_items.append(mark)
            if mark.item_type in _RESPONSES:
                self._keep_outermost(mark, "response")

    def image(self, element: Element, attributes: dict[str, str]) -> None:
        """An `img`."""
        if len(self.images) < _MAX_IMAGES:
            if attributes.get("src", "").startswith("data:"):  # these can be most of a page
                attributes = {key: attributes[key] for key in attributes if key != "src"}
            self.images.append((element, attributes))

    def wants_script(self, attributes: dict[str, str]) -> bool:
        return "ld+json" in attributes.get("type", "").lower()

    def raw_text(self, name: str, attributes: dict[str, str], text: str) -> None:
        """The text of a `title`, or of a script that it wanted."""
        if name == "script":
            self.json_ld.append(text)
        elif not self.title:
            self.title = text.strip()

    def is_enough(self, outline: Outline) -> bool:
        """Whether a scan for metadata alone can stop after the outline's latest block."""
        if self.needs_whole_page or not self.json_ld:
            return False
        if self._progress is None:
            self._progress = _Progress()
        return self._progress.is_enough(self, outline)

    def _declare_meta(self, attributes: dict[str, str], inside: Element) -> None:
        content = attributes.get("content")
        if content is None:
            return
        if self.keeps_meta_tags:
            self.meta_tags.append(attributes)
        if not content or content.isspace():
            return
        name = attributes.get("name") or attributes.get("http-equiv")
        if name:
            self._keep_meta(name, content)
        other_name = attributes.get("property")
        if other_name and other_name != name:
            self._keep_meta(other_name, content)
        if (names := attributes.get("itemprop")) and (role := _role_of(names)):
            self._keep(Mark(inside, content, self._current_item()), role)

    def _keep_meta(self, name: str, content: str) -> None:
        name = name.strip().lower()
        values = self._metas.get(name)
        if values is None:
            if len(self._metas) < _MAX_KEPT:
                self._metas[name] = [content]
        elif len(values) < _MAX_KEPT:
            values.append(content)

    def _declare_link(self, attributes: dict[str, str]) -> None:
        relations = attributes.get("rel", "stylesheet")
        if relations != "stylesheet" and (target := attributes.get("href")):
            for relation in relations.lower().split():
                if relation in _LINK_RELATIONS and relation not in self.links:
                    self.links[relation] = target

    def _keep(self, mark: Mark, role: str) -> None:
        marks = self._marks.get(role)
        if marks is None:
            self._marks[role] = [mark]
        elif len(marks) < _MAX_KEPT:
            marks.append(mark)

    def _keep_outermost(self, mark: Mark, role: str) -> None:
        marks = self.marks(role)
        if not marks or _has_closed(marks[-1].element):
            self._keep(mark, role)

    def _current_item(self) -> Mark | None:
        items = self._open_items
        while items and _has_closed(items[-1].element):
            items.pop()
        return items[-1] if items else None


@final
class _Progress:
    """Follows a scan until nothing later on the page could outrank what has been read.

    That takes a JSON-LD article with its author and date, since a later script would outrank all
    else, and then the headline with the blocks below it, where a byline may correct them.
    """

    def __init__(self) -> None:
        self._nodes_read = 0
        self._blocks_read: i64 = 0
        self._title = ""
        self._has_topics = False
        self._headline: Block | None = None

    def is_enough(self, head: Head, outline: Outline) -> bool:
        if self._blocks_read == len(outline.blocks):
            return False
        if not self._title:
            self._find_article(head.linked_data().nodes)
        while self._title and self._blocks_read < len(outline.blocks):
            self._blocks_read += 1
            if self._is_past_metadata(outline.blocks[self._blocks_read - 1]):
                return True
        return False

    def _find_article(self, nodes: list[Node]) -> None:
        for node in nodes[self._nodes_read :]:
            title = node.get("headline")
            if isinstance(title, str) and node.get("author") and node.get("datePublished"):
                self._title = title[:_TITLE_OPENING]
                self._has_topics = bool(node.get("keywords") and node.get("articleSection"))
                break
        self._nodes_read = len(nodes)

    def _is_past_metadata(self, block: Block) -> bool:
        headline = self._headline
        if headline is None:
            if block.box.tag is tags.H1 and block.text.startswith(self._title):
                self._headline = block
            return False
        if block.index - headline.index < BYLINE_REACH:
            return False
        # Links to tags and categories come at the end of the article.
        entered = block.holder.flags & ~headline.holder.flags
        is_past_article = entered & _AFTER_ARTICLE != 0 and not block.holder.flags & flags.ARTICLE
        return self._has_topics or is_past_article


def first_mark_from(marks: list[Mark], position: i64) -> i64:
    """The index of the first of some elements' marks that starts at a position or after it."""
    low: i64 = 0
    high: i64 = len(marks)
    while low < high:
        middle = (low + high) >> 1
        if marks[middle].element.start < position:
            low = middle + 1
        else:
            high = middle
    return low


def _has_closed(element: Element) -> bool:
    end: i64 = element.end_index
    return end > 0


def _role_of(names: str) -> str:
    """Of several names, "name" says least: "name headline" is a headline."""
    found = ""
    for name in names.split():
        role = _ROLES.get(type_name(name))
        if role is not None and (not found or found == "name"):
            found = role
    return found
