"""What stands inside an article's container without being the article."""

from typing import Final

from mypy_extensions import i64

from streamx.scan import flags, tags
from streamx.scan.outline import Element
from streamx.selection.learned.survey import Candidate, Survey
from streamx.selection.learned.wording import SENTENCE

_INSERT: Final[i64] = flags.NAMED_SHARE | flags.NAMED_RELATED | flags.NAMED_PROMOTION
_MAY_BE_A_LINK: Final[i64] = flags.HEADING | flags.LIST_ITEM | flags.TABLE | flags.QUOTE
# The model's word stands where it is surer than this.
_SURE: Final = 0.9
_LONGEST_BYLINE: Final = 120.0
_SHORTEST_TEASER: Final = 30.0
# Less prose than this under the headline may be only an introduction to what follows.
_WHOLE_ARTICLE: Final = 300.0
# Trimming that would take more than this share has misread the page.
_MOST_TRIMMED: Final = 0.7


def trim_article(survey: Survey) -> None:
    _drop_other_articles(survey)
    candidates = survey.candidates
    # Flags that the whole article has mean nothing.
    shared = survey.outline.elements[survey.meetings[survey.densest.index]].flags
    shared |= survey.densest.flags & ~flags.NAMED_CAPTION
    total = trimmed = 0.0
    found: list[Candidate] = []
    for index in range(i64(len(candidates))):
        each = candidates[index]
        if each.is_content:
            total += each.size
            if _is_insert(each, each.flags & ~shared) or _repeats_headline(survey, index):
                trimmed += each.size
                found.append(each)
    if trimmed <= _MOST_TRIMMED * total:
        for each in found:
            each.is_content = False


def _is_insert(each: Candidate, own: i64) -> bool:
    if own & flags.NAMED_CAPTION and not own & (flags.TABLE | flags.QUOTE | flags.VERBATIM):
        return True
    is_label = each.size < _LONGEST_BYLINE and each.ending != SENTENCE
    if own & flags.BYLINE and is_label and not own & flags.TABLE:
        return True
    is_link = each.link_share > 0.7 and each.size > _SHORTEST_TEASER
    is_teaser = is_link and not each.flags & _MAY_BE_A_LINK
    if is_teaser and each.link_share < 1.0 and 0 < each.block.text.find(": ") < _SHORTEST_TEASER:
        return "://" not in each.block.text  # "Read more: …", but not "Source: https://…"
    return each.chance < _SURE and (is_teaser or own & _INSERT != 0)


def _repeats_headline(survey: Survey, index: i64) -> bool:
    each = survey.candidates[index]
    is_at_top = survey.prose_before[index] <= survey.prose_before[survey.headline + 1]
    return (
        is_at_top
        and each.in_title > 0.75
        and each.size < _LONGEST_BYLINE
        and each.ending != SENTENCE
    )


def _drop_other_articles(survey: Survey) -> None:
    """Whole linked stories in a row, after or inside the `article` that has the headline."""
    if survey.headline < 0:
        return
    own = survey.candidates[survey.headline].block.box
    while own.parent >= 0 and own.tag is not tags.ARTICLE:
        own = survey.outline.parent_of(own)
    if own.parent < 0:
        return
    others: list[Element] = []
    own_prose = _prose_in(survey, own)
    done = own.index + 1
    for element in survey.elements:
        if (
            element.index >= done
            and element.tag is tags.ARTICLE
            and _is_one_of_many(survey, element)
        ):
            others.append(element)
            if element.index < own.end_index:
                own_prose -= _prose_in(survey, element)
            done = element.end_index
    if own_prose >= _WHOLE_ARTICLE:
        for element in others:
            for inside in range(survey.first_in(element), survey.end_of(element)):
                survey.candidates[inside].is_content = False


def _is_one_of_many(survey: Survey, article: Element) -> bool:
    return survey.path_counts[survey.paths[article.index]] > 1.0 and article.link_tags > 0


def _prose_in(survey: Survey, element: Element) -> float:
    return (
        survey.prose_before[survey.end_of(element)] - survey.prose_before[survey.first_in(element)]
    )
