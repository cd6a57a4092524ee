"""When a page was published, and when it was last changed."""

from datetime import datetime
from typing import Final, final

from mypy_extensions import i64

from streamx.metadata.claims import Claim
from streamx.metadata.dates import Dated, find_dates, may_hold_date, parse_date
from streamx.metadata.evidence import Evidence, describes_page
from streamx.metadata.plain import mentions
from streamx.metadata.vicinity import MAX_LINE, Vicinity
from streamx.metadata.vocabulary import CHANGE_STEMS, OTHER_DATE_STEMS, PUBLICATION_STEMS
from streamx.scan import flags, tags
from streamx.scan.head import first_mark_from
from streamx.scan.outline import Block

_PUBLISHED_METAS: Final = """article:published_time og:article:published_time og:published_time
    datepublished citation_publication_date citation_date dc.date.issued dcterms.issued
    parsely-pub-date sailthru.date pubdate publishdate publish-date publish_date publication_date
    published_time published_at published-date article:published article.published
    cxenseparse:recs:publishtime cxenseparse:publishtime dc.date.created dcterms.created""".split()  # noqa: SIM905
_VAGUE_METAS: Final = ["date", "dc.date", "dcterms.date", "created"]
_MODIFIED_METAS: Final = """article:modified_time og:article:modified_time og:updated_time
    datemodified dcterms.modified dc.date.modified last-modified lastmod revised""".split()  # noqa: SIM905
_LABEL_LENGTH: Final[i64] = 32
# How much else a line may hold, and still be about its date: a weekday, a time, "Published on"
_MAX_LABELS: Final[i64] = 32
# Beyond this, a line that ends in a full stop is a sentence that mentions a date.
_MAX_BYLINE: Final[i64] = 70
_DATELINE_REACH: Final = 10
_MAX_DATELINE: Final = 48
# An earlier date in the text is history.
_FIRST_WEB_DAY: Final = "1995"
_LISTED: Final[i64] = flags.NAMED_CARD | flags.NAMED_PRODUCT | flags.HEADING
_DAY_FIRST_HOSTS: Final = (".uk", ".au", ".nz", ".ie", ".in", ".za")
_SIGNED: Final[i64] = flags.NAMED_DATE | flags.NAMED_META | flags.NAMED_AUTHOR


@final
class Dating:
    def __init__(
        self, evidence: Evidence, vicinity: Vicinity, language: str, crawled_at: str | None
    ) -> None:
        self._evidence: Final = evidence
        self._vicinity: Final = vicinity
        self._crawled_at: Final = crawled_at
        is_american = language in ("", "en", "en-US")
        self._month_first: Final = is_american and not evidence.host.endswith(_DAY_FIRST_HOSTS)
        self._declared_change: Final = (
            self._linked("dateModified") or self._meta(_MODIFIED_METAS) or self._marked("modified")
        )
        self._listed: i64 = _LISTED
        if vicinity.anchor is not None and vicinity.anchor.box.tag is tags.H1:
            # A card that holds the headline is the page's wrapper.
            self._listed &= ~(vicinity.anchor.holder.flags & flags.NAMED_CARD)
        self._shown_changes: Final[list[Claim]] = []
        self.published: Final = self._published()

    def modified(self) -> Claim | None:
        if self._declared_change is None and self.published and not self._shown_changes:
            for block in self._vicinity.closest_lines():
                self._in_line(block, "", False)
        return self._declared_change or self._first_change()

    def _published(self) -> Claim | None:
        declared = (
            self._linked("datePublished")
            or self._meta(_PUBLISHED_METAS)
            or self._marked("published")
            or self._linked("dateCreated")
        )
        if declared is not None:
            return self._checked(declared)
        return (
            self._near_headline()
            or self._in_headline()
            or self._in_url()
            or self._linked("uploadDate")
            or self._dateline()
            or self._first_change()
            or self._meta(_VAGUE_METAS)
            or self._after_text()
            or self._above_headline()
            or self._first_change()
            or (None if self._evidence.is_home else self._declared_change)
        )

    def _first_change(self) -> Claim | None:
        return self._shown_changes[0] if self._shown_changes else None

    def _checked(self, declared: Claim) -> Claim:
        """Some systems declare the day of their last build or import, and show the right one."""
        day = declared.value[:10]
        correction: Claim | None = None
        for block in self._vicinity.closest_lines():
            shown = self._in_line(block, "date by the headline", True)
            if shown is None:
                continue
            if shown.value[:10] == day:
                return declared
            rival = self._meta(_PUBLISHED_METAS)
            if rival is not None and rival.value[:10] == shown.value[:10]:
                return rival
            if declared.value != day and _days_apart(shown.value, day) == 1:
                return declared  # time zones part the two
            if shown.value[5:10] != f"{day[8:]}-{day[5:7]}":
                correction = correction or shown
        if correction is not None and not self._is_declared_change(correction, day):
            return correction
        # An address is given on publication, and outlasts a move to another system.
        in_url = self._in_url()
        if in_url is not None and in_url.value < day and _days_apart(in_url.value, day) > 1:
            return in_url
        return declared

    def _is_declared_change(self, shown: Claim, published: str) -> bool:
        change = self._declared_change
        if change is None or change.value[:10] == published:
            return False
        return _days_apart(shown.value, change.value) <= 1

    def _claim(self, text: str, origin: str) -> Claim | None:
        moment = parse_date(text[:100], self._month_first)
        if moment is None or (self._crawled_at and _is_later(moment, self._crawled_at)):
            return None
        return Claim(moment, origin)

    def _linked(self, key: str) -> Claim | None:
        found = self._evidence.linked(key)
        return self._claim(found.value, found.origin) if found else None

    def _meta(self, names: list[str]) -> Claim | None:
        for name in names:
            content = self._evidence.head.meta(name)
            if content and (claim := self._claim(content, f"meta {name}")):
                return claim
        return None

    def _marked(self, role: str) -> Claim | None:
        for mark in self._evidence.head.marks(role):
            is_own = describes_page(mark) and not self._vicinity.is_elsewhere(mark.element)
            text = self._evidence.marked_text(mark) if is_own else ""
            if claim := self._claim(text, f"microdata {role}"):
                return claim
        return None

    def _near_headline(self) -> Claim | None:
        for block in self._vicinity.lines():
            if claim := self._in_line(block, "date by the headline", False):
                return claim
        return None

    def _in_headline(self) -> Claim | None:
        """A heading may hold its date, in a `time` element or on a line of its own."""
        anchor = self._vicinity.anchor
        if anchor is None or not anchor.holder.flags & flags.HEADING:
            return None
        if find_dates(self._evidence.head.title or "", False):
            return None  # it is a part of the title, such as the day of an event
        if times := self._times_in(anchor):
            return self._claim(times[0].day, "date by the headline")
        for found in find_dates(anchor.text, self._month_first):
            if anchor.text[: found.start].endswith("\n") and found.day > _FIRST_WEB_DAY:
                return self._claim(found.day, "date by the headline")
        return None

    def _above_headline(self) -> Claim | None:
        """A bare date up there may be the day of the visit, so it takes a label."""
        for block in self._vicinity.earlier_blocks():
            is_labelled = self._may_be_dated(block) and _tells_of_publication(block.text)
            if is_labelled and (claim := self._in_line(block, "date above the headline", True)):
                return claim
        return None

    def _dateline(self) -> Claim | None:
        """A report's first words: "Bergen, 3 May 2024 – "."""
        anchor = self._vicinity.anchor
        if anchor is None:
            return None
        for block in self._evidence.outline.blocks[anchor.index : anchor.index + _DATELINE_REACH]:
            text = block.text[:_MAX_DATELINE]
            for found in find_dates(text, self._month_first):
                opens = found.start == 0 or text[: found.start].endswith((", ", "(", "\n"))
                closes = text[found.end :].lstrip().startswith(("-", "–", "—", ".", ")", "•", "|"))
                is_own = not self._vicinity.is_elsewhere(block.holder)
                if opens and closes and is_own and found.day > _FIRST_WEB_DAY:
                    return self._claim(found.day, "dateline")
        return None

    def _after_text(self) -> Claim | None:
        """Several dates there belong to a list of other pages, unless they are a thread's posts."""
        first: Claim | None = None
        for block in self._vicinity.later_blocks():
            if self._may_be_dated(block):
                claim = self._in_line(block, "date after the text", True)
                if claim is None:
                    continue
                if self._vicinity.is_forum or (first is None and _tells_of_publication(block.text)):
                    return claim
                if first is not None and first.value[:10] != claim.value[:10]:
                    return None
                first = first or claim
        return first

    def _may_be_dated(self, block: Block) -> bool:
        if block.chars > MAX_LINE or block.holder.flags & self._listed:
            return False
        is_dated = block.holder.flags & flags.NAMED_DATE != 0 or may_hold_date(block.text)
        return is_dated and self._vicinity.is_line(block)

    def _in_line(self, block: Block, origin: str, must_be_plain: bool) -> Claim | None:
        """Notes the date of a change on the way. A plain line is about little but its date."""
        text = block.text
        is_signed = block.holder.flags & _SIGNED != 0
        if block.chars > _MAX_BYLINE and text.endswith(".") and not is_signed:
            return None
        first: Claim | None = None
        label_start: i64 = 0
        for found in self._times_in(block) or find_dates(text, self._month_first):
            label = text[max(found.start - _LABEL_LENGTH, label_start) : found.start].lower()
            label_start = found.end
            is_plain = is_signed or block.chars - (found.end - found.start) <= _MAX_LABELS
            is_plain = is_plain or _tells_of_publication(label) or mentions(label, CHANGE_STEMS)
            if found.day < _FIRST_WEB_DAY or (must_be_plain and not is_plain):
                continue
            label = label or self._label_above(block)
            claim = None if mentions(label, OTHER_DATE_STEMS) else self._claim(found.day, origin)
            if claim is not None and mentions(label, CHANGE_STEMS):
                self._shown_changes.append(Claim(claim.value, "date of a change"))
            else:
                first = first or claim
        return first

    def _label_above(self, block: Block) -> str:
        above = self._evidence.outline.blocks[block.index - 1]
        is_label = block.index > 0 and above.chars < _LABEL_LENGTH and not above.text[-1].isdigit()
        return above.text.lower() if is_label else ""

    def _times_in(self, block: Block) -> list[Dated]:
        """The `datetime` of each element in a block."""
        found: list[Dated] = []
        marks = self._evidence.head.marks("time")
        for index in range(first_mark_from(marks, block.start), len(marks)):
            element = marks[index].element
            if element.start >= block.end:
                break
            if moment := parse_date((marks[index].value or "")[:100], self._month_first):
                # Its own text may begin with the label: "Updated 3 May".
                label_end = element.start + min(element.chars // 2, len("last updated"))
                found.append(Dated(moment, label_end - block.start, element.end - block.start))
        return found

    def _in_url(self) -> Claim | None:
        url = self._evidence.url
        path = url[url.find("/", len("https://")) :]
        for found in find_dates(path, False):
            if found.day[:4] in path[found.start : found.end]:
                return self._claim(found.day, "URL")
        return None


def _tells_of_publication(text: str) -> bool:
    return mentions(text.lower(), PUBLICATION_STEMS)


def _days_apart(one: str, other: str) -> int:
    if one[:10] == other[:10]:
        return 0
    return abs((datetime.fromisoformat(one[:10]) - datetime.fromisoformat(other[:10])).days)


def _is_later(moment: str, crawled_at: str) -> bool:
    if moment[:7] < crawled_at[:7]:
        return False
    try:
        return datetime.fromisoformat(moment) > datetime.fromisoformat(crawled_at)
    except TypeError, ValueError:  # one has no offset, so only the days compare
        return moment[:10] > crawled_at[:10]
