"""All that a page offers as metadata, with one way to ask each vocabulary."""

from typing import Final, final

from streamx.metadata.claims import Claim
from streamx.metadata.plain import plain
from streamx.metadata.urls import absolute, host_of, is_home_page
from streamx.scan.head import Head, Mark
from streamx.scan.linked_data import LinkedData, Node, types_of, values_of
from streamx.scan.outline import Outline

# How surely a schema.org type describes the page itself, not something that the page mentions
ARTICLE: Final = 3
_WEB_PAGE: Final = 2
_SUBJECT: Final = 1
_ARTICLE_ENDINGS: Final = ("article", "blogposting", "forumposting", "mediaposting", "report")
_SUBJECTS: Final = frozenset(
    """recipe howto question product productgroup course videoobject podcastepisode creativework
    blog dataset softwaresourcecode jobposting""".split()  # noqa: SIM905
)
_MAX_SUBJECTS: Final = 8
# This many articles side by side are a list of teasers.
_MIN_TEASERS: Final = 4


@final
class Evidence:
    """`subjects` are the JSON-LD nodes that describe the page, the most telling first."""

    def __init__(self, head: Head, outline: Outline, url: str | None) -> None:
        self.head: Final = head
        self.outline: Final = outline
        self.linked_data: Final = head.linked_data()
        self.subjects: Final[list[Node]] = []
        self.is_article = False
        self._find_subjects(self.linked_data)
        given = absolute(head.base or "", url) or url
        self.canonical: Final = _canonical(head, given)
        own = self.canonical.value if self.canonical else None
        self.base: Final = given or own
        self.url: Final = url or own or ""
        self.host: Final = host_of(self.url)
        self.is_home: Final = is_home_page(self.url)

    def meta(self, names: tuple[str, ...]) -> Claim | None:
        """The first of these meta tags that the page has."""
        for name in names:
            content = self.head.meta(name)
            if content and (text := plain(content)):
                return Claim(text, f"meta {name}")
        return None

    def linked(self, key: str) -> Claim | None:
        """The first value of a JSON-LD property of the page."""
        for node in self.subjects:
            for value in values_of(node, key):
                if text := self.text_of(value):
                    return Claim(text, f"JSON-LD {key}")
        return None

    def text_of(self, value: object) -> str:
        """A JSON-LD value as text. A node stands for its name."""
        if isinstance(value, dict):
            node = self.linked_data.resolve(value)
            names = values_of(node, "name") or values_of(node, "@value")
            value = names[0] if names else None
            if isinstance(value, dict):
                value = value.get("@value")
        return plain(value) if isinstance(value, str) else ""

    def marked_text(self, mark: Mark) -> str:
        if mark.value:
            return plain(mark.value)
        return self.outline.text_of(mark.element) if 0 < mark.element.chars <= 1000 else ""

    def microdata(self, role: str) -> Claim | None:
        """The first value of a microdata property of the page."""
        for mark in self.head.marks(role):
            if mark.item is not None and describes_page(mark) and (text := self.marked_text(mark)):
                return Claim(plain(text), f"microdata {role}")
        return None

    def _find_subjects(self, data: LinkedData) -> None:
        articles: list[Node] = []
        others: list[Node] = []
        pages: list[Node] = []
        for node in data.nodes:
            rank = _rank_of_node(node)
            if rank == ARTICLE:
                articles.append(node)
            elif rank == _SUBJECT:
                others.append(node)
            elif rank == _WEB_PAGE:
                pages.append(node)
                entity = data.resolve(node.get("mainEntity"))
                if _rank_of_node(entity) in (ARTICLE, _SUBJECT):
                    (articles if _rank_of_node(entity) == ARTICLE else others).append(entity)
        if len(articles) >= _MIN_TEASERS:
            articles = _without_teasers(articles, self.head.title or "")
        self.is_article = bool(articles)
        self.subjects.extend((articles + pages + others)[:_MAX_SUBJECTS])


def describes_page(mark: Mark) -> bool:
    """False for a property of a comment, a review, an image and the like."""
    return mark.item is None or rank_of(mark.item.item_type) > 0


def rank_of(type_name: str) -> int:
    if type_name.endswith(_ARTICLE_ENDINGS):
        return ARTICLE
    if type_name.endswith("page"):
        return _WEB_PAGE
    return _SUBJECT if type_name in _SUBJECTS else 0


def _rank_of_node(node: Node) -> int:
    best = 0
    for name in types_of(node):
        best = max(best, rank_of(name))
    return best


def _without_teasers(articles: list[Node], title: str) -> list[Node]:
    for node in articles:
        headline = node.get("headline")
        if isinstance(headline, str) and plain(headline) in title:
            return [node]
    return []


def _canonical(head: Head, base: str | None) -> Claim | None:
    if url := absolute(head.links.get("canonical", ""), base):
        return Claim(url, "link canonical")
    if url := absolute(head.meta("og:url"), base):
        return Claim(url, "meta og:url")
    return None
