"""From chances to a choice of blocks: the best cut, then what any reader would insist on."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from streamx.scan import flags, tags
from streamx.scan.outline import Element
from streamx.selection.learned import page_type
from streamx.selection.learned.survey import Candidate, Survey

K: dict[str, float] = {}

_FURNITURE: Final[i64] = flags.NAV | flags.FOOTER | flags.NAMED_FOOTER | flags.NAMED_MENU
_INSERT: Final[i64] = flags.NAMED_SHARE | flags.NAMED_RELATED | flags.NAMED_PROMOTION
_NOT_BODY: Final[i64] = (
    flags.EXACT_CLUTTER
    | flags.PARTIAL_CLUTTER
    | flags.NAMED_COMMENTS
    | flags.NAMED_AUTHOR
    | flags.NAMED_DATE
    | flags.NAMED_META
    | flags.NAMED_CAPTION
    | flags.NAMED_CONTENTS_LIST
    | flags.NAMED_CARD
    | flags.FIGURE
    | flags.FORM
    | flags.CONTROL
    | flags.ARIA_HIDDEN
)
_AROUND_COMMENTS: Final[i64] = (
    flags.HEADING | flags.FORM | flags.CONTROL | flags.FOOTER | flags.HEADER | flags.NAV
)
_BYLINE: Final[i64] = flags.NAMED_AUTHOR | flags.NAMED_DATE | flags.NAMED_META
# Shorter texts repeat for good reasons.
_LONG_ENOUGH_TO_BE_A_COPY: Final = 60.0
_SENTENCE: Final = 40.0


def expected_f1(survey: Survey, threshold: float) -> float:
    shared = chosen = wanted = 0.0
    for each in survey.candidates:
        wanted += each.chance * each.size
        if each.chance >= threshold:
            shared += each.chance * each.size
            chosen += each.size
    return 2.0 * shared / (chosen + wanted) if chosen > 0.0 else 0.0


def best_threshold(survey: Survey) -> float:
    """A block raises the expected F1 exactly when its chance is above half of that F1."""
    threshold = 0.1
    for _ in range(3):
        threshold = max(expected_f1(survey, threshold) / 2.0, 0.05)
    return threshold


def decide(survey: Survey, types: vec[float], strictness: float) -> None:
    """Set each candidate's `is_content` and `is_comment`. `strictness` scales the cut's odds."""
    candidates = survey.candidates
    cut = best_threshold(survey)
    odds = cut / (1.0 - cut) * strictness * (1.0 + K.get("art", 0.3) * types[page_type.ARTICLE])
    cut = odds / (1.0 + odds)
    for each in candidates:
        doubtful = each.flags & _FURNITURE or (each.flags & _INSERT and K.get("ins", 1) > 0)
        each.is_content = each.chance >= (max(cut, K.get("furn", 0.6)) if doubtful else cut)
        each.is_comment = False
    if K.get("group", 1):
        _keep_groups_whole(survey, cut)
    if K.get("gaps", 1):
        _fill_gaps(survey, cut)
    if K.get("comm", 1):
        _set_comments_apart(survey, types)
    if K.get("copies", 1):
        _drop_copies(survey)
    if K.get("heads", 1):
        _match_headings(survey, cut)
    _drop_headline(survey)


def _keep_groups_whole(survey: Survey, cut: float) -> None:
    """Half a table or half a list is worse than either all or none."""
    done: i64 = 0
    for element in survey.outline.elements:
        if (
            element.tag is not tags.TABLE
            and element.tag is not tags.UL
            and element.tag is not tags.OL
        ):
            continue
        first = survey.first_in(element)
        end = survey.end_of(element)
        if first < done or end - first < 2 or not _is_flat(survey, element, first, end):
            continue
        done = end
        mass = 0.0
        for index in range(first, end):
            mass += survey.candidates[index].chance * survey.candidates[index].size
        is_content = mass >= cut * survey.size_of(element)
        for index in range(first, end):
            each = survey.candidates[index]
            if not each.flags & ~element.flags & _NOT_BODY:
                each.is_content = is_content and (each.is_content or not each.flags & _FURNITURE)


def _is_flat(survey: Survey, group: Element, first: i64, end: i64) -> bool:
    """Whether it holds data, as opposed to laying out cards or a whole page."""
    items: i64 = 0
    for index in range(group.index + 1, group.end_index):
        element = survey.outline.elements[index]
        if element.chars and (element.tag is tags.LI or element.tag.number == tags.CELL.number):
            items += 1
    has_headings = survey.headings_before[end] > survey.headings_before[first]
    return 2 * (end - first) <= 3 * items and not has_headings


def _fill_gaps(survey: Survey, cut: float) -> None:
    """Plain text between two chosen paragraphs of one container belongs with them."""
    candidates = survey.candidates
    previous: i64 = -1
    for index in range(i64(len(candidates))):
        after = candidates[index]
        if not after.is_content:
            continue
        if previous >= 0 and index > previous + 1:
            before = candidates[previous]
            if survey.home_of(before.block.box) is survey.home_of(after.block.box):
                for between in range(previous + 1, index):
                    each = candidates[between]
                    is_plain = each.link_share < 0.5 and not each.flags & ~before.flags & _NOT_BODY
                    each.is_content = is_plain and each.chance >= cut * K.get("gap", 0.4)
        previous = index


def _set_comments_apart(survey: Survey, types: vec[float]) -> None:
    """What follows an article is its readers'. With no article, the comments are a discussion."""
    own_size = 0.0
    last_own: i64 = -1
    for index in range(i64(len(survey.candidates))):
        each = survey.candidates[index]
        if each.is_content and not each.flags & (flags.NAMED_COMMENTS | flags.HEADING):
            own_size += each.prose
            if each.prose > _SENTENCE:
                last_own = index
    is_discussion = types[page_type.FORUM] > K.get("forum", 0.4) or own_size == 0.0
    is_manual = types[page_type.DOCUMENTATION] > 0.5
    for index in range(i64(len(survey.candidates))):
        each = survey.candidates[index]
        if not each.flags & flags.NAMED_COMMENTS:
            continue
        is_remark = _is_remark(each)
        if is_discussion:
            each.is_content = each.is_content or (is_remark and each.chance > K.get("remark", 0.04))
        elif not each.is_content or (index > last_own and not is_manual):
            each.is_content = False
            each.is_comment = is_remark


def _is_remark(each: Candidate) -> bool:
    if each.flags & _AROUND_COMMENTS or each.link_share > 0.5:
        return False
    return (
        each.size > _SENTENCE
        or (not each.flags & _BYLINE and each.ending != 0)
        or each.flags & flags.PARAGRAPH != 0
    )


def _drop_copies(survey: Survey) -> None:
    """Pages carry a text twice, for two screen sizes or a carousel. A refrain is no such copy."""
    homes: dict[str, Element] = {}
    for each in survey.candidates:
        is_repeated = survey.copies[each.text_slot] > 1.0 and each.size > _LONG_ENOUGH_TO_BE_A_COPY
        if (
            each.is_content
            and is_repeated
            and not each.flags & (flags.VERBATIM | flags.TABLE | flags.LIST_ITEM)
        ):
            home = survey.home_of(each.block.box)
            each.is_content = homes.setdefault(each.block.text, home) is home


def _match_headings(survey: Survey, cut: float) -> None:
    """A heading stays if the text right under it does, and goes if nothing follows it."""
    has_sequel = False
    next_is_content = False
    for index in range(i64(len(survey.candidates)) - 1, -1, -1):
        each = survey.candidates[index]
        if each.flags & flags.HEADING and each.link_share < 0.5:
            if next_is_content and each.chance >= cut * K.get("head", 0.4):
                each.is_content = (
                    each.is_content
                    or not each.flags & ~survey.candidates[index + 1].flags & _NOT_BODY
                )
            elif not has_sequel and each.size < 2.0 * _SENTENCE:
                each.is_content = False
        next_is_content = each.is_content
        has_sequel = has_sequel or each.is_content


def _drop_headline(survey: Survey) -> None:
    """The record has it as its title."""
    if survey.headline >= 0:
        survey.candidates[survey.headline].is_content = False
