"""The title, weighed from what the head declares and what the page shows as its headline."""

from typing import Final, final

from mypy_extensions import i64

from streamx.metadata.claims import Claim
from streamx.metadata.dates import find_dates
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
_MAX_HEADINGS_COMPARED: Final = 200
_LOGO_WORDS: Final = ("logo", "brand", "site-", "blog-title", "menu")
_SAYS_NOTHING: Final = frozenset(["home", "homepage", "index", "untitled", "startseite", "accueil"])
_ASIDE: Final[i64] = flags.NAV | flags.FOOTER | flags.DIALOG | flags.NAMED_CONSENT | flags.NOSCRIPT
_STANDS_OUT: Final[i64] = flags.NAMED_TITLE | flags.BOLD

# An `h1` that no declared title repeats is a headline on some pages, and a slogan on others. It
# scores the share of its words that they have, plus these, and is the title if it reaches 1.
_DATED: Final = 0.8
_ON_ARTICLE_PAGE: Final = 0.6
_NAMED_TITLE: Final = 0.4
_ONLY_TITLE_ELEMENT: Final = 0.6
_LINKED: Final = -1.2
_STYLED_IN_PARTS: Final = -0.4
_DATE_REACH: Final[i64] = 7
_MIN_SLUG_WORDS: Final = 3
_SLUG_SHARE: Final = 0.7


@final
class Title:
    """`headline` is the block that shows the title, or that stands where it would."""

    def __init__(self, evidence: Evidence, site: Site) -> None:
        self.claim: Claim | None = None
        self.headline: Block | None = None
        self._evidence: Final = evidence
        self._outline: Final = evidence.outline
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
        h1s: list[Element] = []
        for element in self._outline.elements:
            if element.tag is not tags.H1 or not 0 < element.chars <= _MAX_LENGTH:
                continue
            text = self._outline.text_of(element)
            if self._site.is_named(text) or self._is_prefix(text):
                continue
            text = self._declared_part(element, text)
            if text and not _may_be_logo(element) and self._opens_declared(text):
                self._take(element, text)
                return
            h1s.append(element)
            if len(h1s) == _MAX_H1S:
                break
        self._settle_disagreement(self._closest(h1s))

    def _settle_disagreement(self, h1: Element | None) -> None:
        shown = self._shown_elsewhere(h1)
        declared = self._best_declared()
        if h1 is not None and declared is not None and self._address_spells(h1, declared):
            self._take(h1, self._outline.text_of(h1))
            return
        if h1 is not None and (declared is None or self._score(h1) >= 1):
            is_sure = not _may_be_logo(h1) and self._share(h1) > 0.5
            if shown is None or is_sure:
                self._take(h1, self._outline.text_of(h1))
                return
        if shown is not None:
            self.headline = shown
            self.claim = Claim(self._without_site(shown.text), "headline")
        elif declared is None:
            self._take_first_heading()
        else:
            self.claim = declared
            if h1 is not None and (not _may_be_logo(h1) or self._share(h1) > 0.5):
                self.headline = self._outline.blocks[h1.first_block]

    def _address_spells(self, h1: Element, declared: Claim) -> bool:
        """Some sites declare one title on every page. The URL then has the headline's words."""
        slug: list[str] = []
        for part in self._evidence.url.partition("?")[0].split("/")[3:]:
            slug = max(slug, words(part), key=len)
        if len(slug) < _MIN_SLUG_WORDS or not set(slug).isdisjoint(words(declared.value)):
            return False
        shown = set(words(self._outline.text_of(h1)))
        return len([word for word in slug if word in shown]) >= _SLUG_SHARE * len(slug)

    def _take(self, h1: Element, text: str) -> None:
        self.headline = self._outline.blocks[h1.first_block]
        self.claim = Claim(self._without_site(text), "h1")

    def _without_site(self, text: str) -> str:
        text = one_line(text) if "\n" in text else text
        return Segments(Claim(text, ""), self._site).without_site() if "|" in text else text

    def _declared_part(self, h1: Element, whole: str) -> str:
        """An `h1` may also hold a kicker, a date or a badge, each in an element of its own."""
        if h1.tags and not self._is_quoted(whole):
            for part in self._parts_of(h1, whole):
                if self._is_declared(part) or self._is_quoted(f": {part}"):
                    return part
        return whole if self._is_declared(whole) else ""

    def _parts_of(self, h1: Element, whole: str) -> list[str]:
        parts = whole.split("\n")
        last = min(h1.end_index, h1.index + _MAX_PARTS)
        for element in self._outline.elements[h1.index + 1 : last]:
            if 0 < element.chars < h1.chars:
                text = self._outline.text_of(element)
                parts += [text, whole.removeprefix(text).removesuffix(text).strip()]
        return [part for part in parts if len(whole) < len(part) * 2 < len(whole) * 2]

    def _is_prefix(self, text: str) -> bool:
        """The site's name, where `title` is "Name: Title" and `og:title` is the title alone."""
        if len(self._declared) < 2:
            return False
        return self._declared[-1].text == f"{text}: {self._declared[0].text}"

    def _is_quoted(self, text: str) -> bool:
        return any(text in declared.text for declared in self._declared)

    def _is_declared(self, text: str) -> bool:
        if any(declared.text == text for declared in self._declared):
            return True
        key = letters(text)
        return any(declared.has_title(key) for declared in self._declared)

    def _opens_declared(self, text: str) -> bool:
        """As opposed to the section's or site's name, which comes after the title."""
        if any(each.text.startswith(text) and each.puts_title_first() for each in self._declared):
            return True
        key = letters(text)
        return self._is_quoted(f": {text}") or any(each.opens_with(key) for each in self._declared)

    def _shown_elsewhere(self, h1: Element | None) -> Block | None:
        """A block outside that `h1` which reads as a declared title does."""
        best: Block | None = None
        best_rank: i64 = 0
        compared = 0
        wordings = " ".join([declared.text for declared in self._declared]).lower()
        for block in self._outline.blocks:
            state = block.holder.flags
            rank: i64 = 3 if state & flags.HEADING else 2 if state & _STANDS_OUT else 1
            if rank <= best_rank or (rank == 1 and block.link_chars) or state & _ASIDE:
                continue
            text = block.text
            # A few letters from its start rule out most of a page's blocks.
            is_other = h1 is None or h1.first_block != block.index
            if is_other and 2 < len(text) <= _MAX_LENGTH and text[1:6].lower() in wordings:
                compared += 1
                is_declared = self._is_declared(text) and self._opens_declared(text)
                if is_declared and not self._site.is_named(text):
                    best, best_rank = block, rank
                if best_rank == 3 or compared == _MAX_HEADINGS_COMPARED:
                    break
        return best

    def _closest(self, h1s: list[Element]) -> Element | None:
        best: Element | None = None
        best_score = -1.0
        for h1 in h1s:
            score = 0.2 if h1.flags & (flags.MAIN | flags.ARTICLE) else 0.0
            score += self._share(h1) if len(h1s) > 1 else 0.0
            if score > best_score and not h1.flags & _ASIDE:
                best, best_score = h1, score
        return best

    def _share(self, h1: Element) -> float:
        shown = words(self._outline.text_of(h1))
        known = [declared.title_words() for declared in self._declared]
        return len([word for word in shown if any(word in each for each in known)]) / max(
            len(shown), 1
        )

    def _score(self, h1: Element) -> float:
        evidence = self._evidence
        score = self._share(h1)
        if evidence.is_article or evidence.head.meta("og:type") == "article":
            score += _ON_ARTICLE_PAGE
        if self._declared[0].origin == "title element":
            score += _ONLY_TITLE_ELEMENT
        score += _NAMED_TITLE if h1.own & flags.NAMED_TITLE else 0.0
        score += _LINKED if _may_be_logo(h1) else _STYLED_IN_PARTS if h1.tags else 0.0
        for block in self._outline.blocks[h1.end_block : h1.end_block + _DATE_REACH]:
            if block.chars <= _MAX_LENGTH // 3 and find_dates(block.text, False):
                return score + _DATED
        return score

    def _best_declared(self) -> Claim | None:
        for declared in self._declared:
            title = declared.without_site() if self._evidence.is_home else declared.title()
            if not self._site.is_named(title) and title.lower() not in _SAYS_NOTHING:
                return Claim(title, declared.origin)
        return None

    def _take_first_heading(self) -> None:
        """Nothing is declared but the site's name, which is the title of a home page."""
        if self._evidence.is_home and self._declared and self._site.declared:
            self.claim = self._site.declared
            return
        for block in self._outline.blocks:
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
