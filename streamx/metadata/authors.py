"""Who wrote a page."""

from typing import Final, final

from mypy_extensions import i64

from streamx.metadata.bylines import Bylines
from streamx.metadata.claims import Claim, ListClaim
from streamx.metadata.evidence import Evidence, describes_page
from streamx.metadata.names import has_given_name, looks_like_name, split_names
from streamx.metadata.plain import plain, words
from streamx.metadata.site import Site
from streamx.metadata.vicinity import Vicinity
from streamx.metadata.vocabulary import GROUPS
from streamx.scan.head import Mark
from streamx.scan.linked_data import values_of

_METAS: Final = """citation_author author article:author dc.creator dcterms.creator parsely-author
    sailthru.author cxenseparse:author og:author og:article:author byl authors creator""".split()  # noqa: SIM905
_MAX_AUTHORS: Final = 100
# What stands in for a person's full name, worst first
_SITE: Final = 1
_HANDLE: Final = 2


@final
class Authors:
    """The first source that names a person wins. Failing that, the first that names anyone."""

    def __init__(self, evidence: Evidence, vicinity: Vicinity, site: Site) -> None:
        self._evidence: Final = evidence
        self._vicinity: Final = vicinity
        self._site: Final = site
        self._fallback: ListClaim | None = None
        self._fallback_rank = 0

    def find(self) -> ListClaim | None:
        bylines = Bylines(self._evidence.outline, self._vicinity)
        vicinity = self._vicinity
        # In a thread, "by" is as likely to name the last poster as the first.
        credited = [] if vicinity.is_forum else bylines.credited(vicinity.closest_lines())
        shown = self._weigh(credited, "byline")
        linked = self._linked()
        if shown is not None and linked is not None:
            # JSON-LD spells names best, but often names only one author, or whoever pressed "post".
            return shown if _adds_to(shown.values, linked.values) else linked
        return (
            linked
            or shown
            or self._marked()
            or self._fallback_if(bool(credited) or vicinity.is_forum)
            or self._meta()
            or self._weigh(bylines.credited(vicinity.lines()), "byline")
            or self._weigh(bylines.named(True), "element named author")
            or self._fallback_if(True)
            or self._weigh(bylines.bare(), "name by the headline")
            or self._weigh(bylines.signature(), "byline after the text")
            or self._weigh(bylines.named(False), "element named author")
            or self._fallback
        )

    def _fallback_if(self, is_final: bool) -> ListClaim | None:
        return self._fallback if is_final and self._fallback_rank == _HANDLE else None

    def _weigh(self, names: list[str], origin: str) -> ListClaim | None:
        """A claim if the names are people's. Others are kept in case nothing better turns up."""
        if not names:
            return None
        names = list(dict.fromkeys(names))[:_MAX_AUTHORS]
        others = [name for name in names if has_given_name(name) or not self._site.resembles(name)]
        claim = ListClaim(others or names, origin)
        if others and looks_like_name(others[0]):
            return claim
        is_team = names[0].rpartition(" ")[2].lower() in GROUPS and origin == "byline"
        rank = _HANDLE if others or is_team else _SITE
        if rank > self._fallback_rank:
            self._fallback, self._fallback_rank = claim, rank
        return None

    def _linked(self) -> ListClaim | None:
        for node in self._evidence.subjects:
            names: list[str] = []
            for value in (values_of(node, "author") or values_of(node, "creator"))[:_MAX_AUTHORS]:
                names += split_names(self._linked_name(value))
            if names:
                return self._weigh(names, "JSON-LD author")
        return None

    def _linked_name(self, value: object) -> str:
        evidence = self._evidence
        node = evidence.linked_data.resolve(value)
        if not node:
            return evidence.text_of(value)
        parts = ("givenName", "additionalName", "familyName")
        return evidence.text_of(node) or " ".join(evidence.text_of(node.get(key)) for key in parts)

    def _meta(self) -> ListClaim | None:
        head = self._evidence.head
        for key in _METAS:
            names: list[str] = []
            for content in head.metas(key)[:_MAX_AUTHORS]:
                names += split_names(_given_name_first(plain(content)))
            if claim := self._weigh(names, f"meta {key}"):
                return claim
        if head.meta("twitter:label1") in ("Written by", "Verfasst von", "Geschrieben von"):
            return self._weigh(split_names(plain(head.meta("twitter:data1"))), "meta twitter:data1")
        return None

    def _marked(self) -> ListClaim | None:
        """Co-authors stand side by side. A later mark is another post's."""
        names: list[str] = []
        end: i64 = 0
        for mark in self._evidence.head.marks("author")[:_MAX_AUTHORS]:
            if names and mark.element.start > end + 10:
                break
            if describes_page(mark) and not self._vicinity.is_elsewhere(mark.element):
                names += split_names(self._marked_name(mark))
                end = mark.element.end
        return self._weigh(names, "marked as author")

    def _marked_name(self, author: Mark) -> str:
        if author.item_type:
            for mark in self._evidence.head.marks("name"):
                if mark.item is author:
                    return self._evidence.marked_text(mark)
        return self._evidence.marked_text(author).partition("\n")[0]


def site_owner(site_name: Claim | None) -> ListClaim | None:
    """A site that bears a person's name seldom signs its posts."""
    name = site_name.value if site_name else ""
    is_full_name = name.partition(" ")[2].isalpha() and looks_like_name(name)
    return ListClaim([name], "site's name") if is_full_name and has_given_name(name) else None


def _adds_to(shown: list[str], linked: list[str]) -> bool:
    if len(shown) != len(linked):
        return len(shown) > len(linked)
    return shown[0] != linked[0] and set(words(shown[0])).isdisjoint(words(linked[0]))


def _given_name_first(name: str) -> str:
    """Catalogues write "Marrowby, Ilsabet"."""
    family, comma, given = name.partition(", ")
    is_inverted = comma and " " not in family and "," not in given and given.count(" ") < 2
    if is_inverted and (" " not in given or given.endswith(".")):
        return f"{given} {family}"
    return name
