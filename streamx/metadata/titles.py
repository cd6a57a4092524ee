"""The title, weighed from what the head declares and what the page shows as its headline."""

from typing import Final, final

from mypy_extensions import i64

from streamx.metadata.claims import Claim
from streamx.metadata.evidence import Evidence
from streamx.metadata.plain import letters, mentions, one_line, plain, words
from streamx.metadata.segments import Segments
from streamx.metadata.site import Site
from streamx.scan import flags, tags
from streamx.scan.outline import Block, Element

_METAS: Final = ("og:title", "twitter:title", "dc.title", "dcterms.title", "citation_title")
_MAX_LENGTH: Final = 300
_MAX_H1S: Final = 12
_MAX_PARTS: Final[i64] = 12
_LOGO_WORDS: Final = ("logo", "brand", "site-", "blog-title", "menu")
_ASIDE: Final[i64] = flags.NAV | flags.FOOTER | flags.DIALOG | flags.NAMED_CONSENT | flags.NOSCRIPT
_STANDS_OUT: Final[i64] = flags.HEADING | flags.NAMED_TITLE | flags.BOLD
# The share of a headline's words that a declared title must have, to vouch for it
_MIN_SHARE_IN_ARTICLE: Final = 0.3
_MIN_SHARE_ELSEWHERE: Final = 0.7


@final
class Title:
    """`headline` is the block that shows the title, or that stands where it would."""

    def __init__(self, evidence: Evidence, site: Site) -> None:
        self.claim: Claim | None = None
        self.headline: Block | None = None
        self._evidence: Final = evidence
        self._site: Final = site
        self._declared: Final[list[Segments]] = []
        self._declare(evidence.meta(_METAS))
        self._declare(evidence.linked("headline") or evidence.microdata("headline"))
        self._declare(Claim(plain(evidence.head.title or ""), "title element"))
        self._choose()

    def site_name(self) -> Claim | None:
        """What the `title` element has beside the title."""
        if not self._declared or self.claim is None:
            return None
        name = self._declared[-1].site_name(self.claim.value)
        return Claim(name, self._declared[-1].origin) if name else None

    def _declare(self, claim: Claim | None) -> None:
        if claim is not None and claim.value:
            self._declared.append(Segments(claim, self._site))

    def _choose(self) -> None:
        h1s = self._h1s()
        for each in h1s:
            text = self._declared_part(each)
            if text and self._opens_declared(text) and not _may_be_logo(each):
                self._take(each, text)
                return
        h1 = self._closest(h1s)
        shown = self._shown_elsewhere(h1)
        if h1 is not None and shown is not None and not _may_be_logo(h1):
            shown = None if self._outranks_declared(h1) and self._share(h1) > 0.5 else shown
        if shown is not None:
            self.headline = shown
            self.claim = Claim(self._without_site(shown.text), "headline")
        elif h1 is not None and self._outranks_declared(h1):
            self._take(h1, self._evidence.outline.text_of(h1))
        else:
            self.claim = self._best_declared()
            if h1 is not None and not _may_be_logo(h1):
                self.headline = self._evidence.outline.blocks[h1.first_block]
            elif self.claim is None:
                self._take_first_heading()

    def _take(self, h1: Element, text: str) -> None:
        self.headline = self._evidence.outline.blocks[h1.first_block]
        self.claim = Claim(self._without_site(text), "h1")

    def _without_site(self, text: str) -> str:
        text = one_line(text)
        return Segments(Claim(text, ""), self._site).without_site() if "|" in text else text

    def _h1s(self) -> list[Element]:
        found: list[Element] = []
        for element in self._evidence.outline.elements:
            if element.tag is tags.H1 and 0 < element.chars <= _MAX_LENGTH:
                if not self._site.is_named(self._evidence.outline.text_of(element)):
                    found.append(element)
                if len(found) == _MAX_H1S:
                    break
        return found

    def _declared_part(self, h1: Element) -> str:
        """An `h1` may also hold a kicker, a date or a badge, each in an element of its own."""
        whole = self._evidence.outline.text_of(h1)
        for part in self._parts_of(h1, whole):
            if self._is_declared(part) or self._follows_kicker(part):
                return part
        return whole if self._is_declared(whole) else ""

    def _parts_of(self, h1: Element, whole: str) -> list[str]:
        outline = self._evidence.outline
        parts = whole.split("\n") if "\n" in whole else []
        for element in outline.elements[h1.index + 1 : min(h1.end_index, h1.index + _MAX_PARTS)]:
            if 0 < element.chars < h1.chars:
                text = outline.text_of(element)
                parts += [text, whole.removeprefix(text).removesuffix(text).strip()]
        if not parts or any(whole in declared.text for declared in self._declared):
            return []
        return [part for part in parts if len(whole) < len(part) * 2 < len(whole) * 2]

    def _follows_kicker(self, part: str) -> bool:
        return any(f": {part}" in declared.text for declared in self._declared)

    def _opens_declared(self, text: str) -> bool:
        key = letters(text)
        return any(each.opens_with(key) or f": {text}" in each.text for each in self._declared)

    def _is_declared(self, text: str) -> bool:
        key = letters(text)
        for declared in self._declared:  # noqa: SIM110
            if declared.has_title(key):
                return True
        return False

    def _shown_elsewhere(self, h1: Element | None) -> Block | None:
        """A block outside that `h1` which reads as a declared title does."""
        best: Block | None = None
        best_rank: i64 = 0
        for block in self._evidence.outline.blocks:
            state = block.holder.flags
            if (
                block.chars > _MAX_LENGTH
                or state & _ASIDE
                or (h1 and h1.first_block == block.index)
            ):
                continue
            rank: i64 = 3 if state & flags.HEADING else 2 if state & _STANDS_OUT else 1
            if rank <= best_rank or (rank == 1 and block.link_chars):
                continue
            text = block.text
            is_title = self._may_be_declared(block) and self._is_declared(text)
            if is_title and not self._site.is_named(text) and self._opens_declared(text):
                best, best_rank = block, rank
                if rank == 3:
                    break
        return best

    def _may_be_declared(self, block: Block) -> bool:
        for declared in self._declared:  # noqa: SIM110
            if declared.may_have_title(block.text):
                return True
        return False

    def _closest(self, h1s: list[Element]) -> Element | None:
        best: Element | None = None
        best_score = -1.0
        for h1 in h1s:
            score = self._share(h1) + (0.2 if h1.flags & (flags.MAIN | flags.ARTICLE) else 0.0)
            if score > best_score and not h1.flags & _ASIDE:
                best, best_score = h1, score
        return best

    def _share(self, h1: Element) -> float:
        shown = words(self._evidence.outline.text_of(h1))
        known: set[str] = set()
        for declared in self._declared:
            known.update(words(declared.title()))
        return len([word for word in shown if word in known]) / max(len(shown), 1)

    def _outranks_declared(self, h1: Element) -> bool:
        """An article's headline is its title. Other pages often open with a slogan."""
        if self._best_declared() is None:
            return True
        evidence = self._evidence
        is_article = evidence.is_article or evidence.head.meta("og:type") == "article"
        least = (
            _MIN_SHARE_IN_ARTICLE
            if is_article or h1.flags & flags.ARTICLE
            else _MIN_SHARE_ELSEWHERE
        )
        return self._share(h1) >= least

    def _best_declared(self) -> Claim | None:
        for declared in self._declared:
            if not self._site.is_named(declared.title()):
                return Claim(declared.title(), declared.origin)
        return None

    def _take_first_heading(self) -> None:
        """Nothing is declared but the site's name, which is the title of a home page."""
        for block in self._evidence.outline.blocks:
            state = block.holder.flags
            is_heading = state & flags.HEADING and not state & (_ASIDE | flags.NAMED_SIDEBAR)
            if is_heading and block.chars <= _MAX_LENGTH and not self._site.is_named(block.text):
                self.headline = block
                self.claim = Claim(one_line(block.text), "first heading")
                return
        if self._declared:
            self.claim = Claim(self._declared[0].title(), self._declared[0].origin)


def _may_be_logo(h1: Element) -> bool:
    """Older themes give the `h1` to the site's name, as a link to its home page."""
    if h1.flags & flags.ARTICLE:
        return False
    is_home_link = h1.link_chars == h1.chars and not h1.flags & flags.NAMED_CONTENT
    return is_home_link or mentions(h1.hints.names, _LOGO_WORDS)
