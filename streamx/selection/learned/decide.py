"""From chances to a choice of blocks: the best cut, then what any reader would insist on."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from streamx.scan import flags, tags
from streamx.scan.outline import Element
from streamx.selection.learned import page_type
from streamx.selection.learned.articles import trim_article
from streamx.selection.learned.comments import set_comments_apart
from streamx.selection.learned.survey import Survey

# Text with any of these is never kept merely because its neighbours are.
_NOT_BODY: Final[i64] = (
    flags.EXACT_CLUTTER
    | flags.PARTIAL_CLUTTER
    | flags.BYLINE
    | flags.NAMED_COMMENTS
    | flags.NAMED_CAPTION
    | flags.NAMED_CONTENTS_LIST
    | flags.NAMED_CARD
    | flags.FIGURE
    | flags.FORM
    | flags.CONTROL
    | flags.ARIA_HIDDEN
)
_LOWEST_CUT: Final = 0.05
# On a page with nothing else, the best cut would take the footer.
_FURNITURE_CUT: Final = 0.6
# The share of the cut that a block needs when its neighbours are content
_NEIGHBOURLY: Final = 0.4
# A stray line costs an article's reader more than it costs the F1.
_ARTICLE_STRICTNESS: Final = 0.4
# Shorter texts repeat for good reasons, and so do code, cells and list items.
_SHORTEST_COPY: Final = 60.0
_MAY_REPEAT: Final[i64] = flags.VERBATIM | flags.TABLE | flags.LIST_ITEM
_SIMPLE_PAGE: Final = 30  # blocks
_LONGEST_HEADING: Final = 80.0


def decide(survey: Survey, types: vec[float], strictness: float) -> None:
    """Set each candidate's `is_content` and `is_comment`. `strictness` scales the cut's odds."""
    cut = _best_cut(survey)
    odds = cut / (1.0 - cut) * strictness * (1.0 + _ARTICLE_STRICTNESS * types[page_type.ARTICLE])
    cut = odds / (1.0 + odds)
    for each in survey.candidates:
        is_furniture = each.flags & flags.FURNITURE != 0 and each.chance < _FURNITURE_CUT
        each.is_content = each.chance >= cut and not is_furniture
        each.is_comment = False
    _keep_groups_whole(survey, cut)
    if len(survey.candidates) <= _SIMPLE_PAGE:
        _keep_plain_text(survey, cut * _NEIGHBOURLY)
    _fill_gaps(survey, cut)
    if types[page_type.ARTICLE] > 0.5 and strictness >= 1.0:
        trim_article(survey)
    set_comments_apart(survey, types)
    _drop_copies(survey)
    _match_headings(survey, cut)
    if survey.headline >= 0:
        survey.candidates[survey.headline].is_content = False  # the record has it as its title


def _best_cut(survey: Survey) -> float:
    """A block raises the expected F1 exactly when its chance is above half of that F1."""
    cut = 2.0 * _LOWEST_CUT
    for _ in range(3):
        shared = chosen = wanted = 0.0
        for each in survey.candidates:
            wanted += each.chance * each.size
            if each.chance >= cut:
                shared += each.chance * each.size
                chosen += each.size
        cut = max(shared / (chosen + wanted + 1.0), _LOWEST_CUT)
    return cut


def _keep_plain_text(survey: Survey, cut: float) -> None:
    """On a simple page, what stands with the main text and has no mark against it is content."""
    around = survey.outline.elements[survey.meetings[survey.densest.index]]
    if around.parent < 0:
        around = survey.densest
    for index in range(max(survey.first_in(around), survey.headline), survey.end_of(around)):
        each = survey.candidates[index]
        is_plain = each.link_share < 0.5 and not each.flags & ~survey.densest.flags & _NOT_BODY
        is_paragraph = each.prose > 0.0 and survey.home_of(each.block.box) is survey.densest
        is_likely = each.chance >= cut or (is_paragraph and each.link_share == 0.0)
        each.is_content = each.is_content or (is_plain and is_likely)


def _keep_groups_whole(survey: Survey, cut: float) -> None:
    """Half a table or half a list is worse than either all or none."""
    done: i64 = 0
    for group in survey.elements:
        if group.tag is not tags.TABLE and group.tag is not tags.UL and group.tag is not tags.OL:
            continue
        first = survey.first_in(group)
        end = survey.end_of(group)
        if first < done or end - first < 2 or not _holds_data(survey, group):
            continue
        done = end
        mass = 0.0
        for index in range(first, end):
            mass += survey.candidates[index].chance * survey.candidates[index].size
        is_content = mass >= cut * survey.size_of(group)
        for index in range(first, end):
            each = survey.candidates[index]
            if not each.flags & ~group.flags & _NOT_BODY:
                each.is_content = is_content and (
                    each.is_content or not each.flags & flags.FURNITURE
                )


def _holds_data(survey: Survey, group: Element) -> bool:
    """As opposed to laying out cards or a page: it has about one block an item."""
    first = survey.first_in(group)
    end = survey.end_of(group)
    if survey.headings_before[end] > survey.headings_before[first]:
        return False
    items = survey.items_before[end] - survey.items_before[first]
    return float(end - first) <= 1.5 * items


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
                    each.is_content = is_plain and each.chance >= cut * _NEIGHBOURLY
        previous = index


def _drop_copies(survey: Survey) -> None:
    """Pages carry a text twice, for two screen sizes or a carousel. A refrain is no such copy."""
    homes: dict[str, Element] = {}
    for each in survey.candidates:
        is_repeated = survey.copies[each.text_slot] > 1.0 and each.size > _SHORTEST_COPY
        if each.is_content and is_repeated and not each.flags & _MAY_REPEAT:
            home = survey.home_of(each.block.box)
            each.is_content = homes.setdefault(each.block.text, home) is home


def _match_headings(survey: Survey, cut: float) -> None:
    """A heading stays if the text right under it does, and goes if nothing follows it."""
    candidates = survey.candidates
    has_sequel = False
    for index in range(i64(len(candidates)) - 1, -1, -1):
        each = candidates[index]
        if each.flags & flags.HEADING and not has_sequel:
            is_label = each.link_share < 0.5 and each.size <= _LONGEST_HEADING
            each.is_content = each.is_content and not is_label
        elif has_sequel and not each.is_content and candidates[index + 1].is_content:
            each.is_content = _heads_next(survey, index, cut)
        has_sequel = has_sequel or each.is_content


def _heads_next(survey: Survey, index: i64, cut: float) -> bool:
    each = survey.candidates[index]
    under = survey.candidates[index + 1]
    if each.flags & flags.CONTROL:  # an accordion's question
        return under.flags & flags.COLLAPSED != 0 and each.block.text.endswith(("?", "？"))
    if not each.flags & flags.HEADING or each.flags & ~under.flags & _NOT_BODY:
        return False
    is_likely = each.chance >= cut * _NEIGHBOURLY
    if survey.home_of(each.block.box) is survey.densest:
        return is_likely or (index > 0 and survey.candidates[index - 1].is_content)
    return is_likely and each.link_share < 0.5  # elsewhere, a linked heading may be a teaser's
