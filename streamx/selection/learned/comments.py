"""Readers' comments: kept apart under an article, and the content itself in a discussion."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from streamx.scan import flags
from streamx.selection.learned import page_type
from streamx.selection.learned.survey import Candidate, Survey
from streamx.selection.learned.wording import WORD

_AROUND_COMMENTS: Final[i64] = (
    flags.HEADING | flags.FORM | flags.CONTROL | flags.FOOTER | flags.HEADER | flags.NAV
)
_SENTENCE: Final = 40.0
_LIKELY_FORUM: Final = 0.4
_LEAST_CHANCE_OF_POST: Final = 0.04


def set_comments_apart(survey: Survey, types: vec[float]) -> None:
    candidates = survey.candidates
    last_own: i64 = -1  # the last sentence of content that is no comment
    for index in range(i64(len(candidates))):
        each = candidates[index]
        is_own = each.is_content and not each.flags & (flags.NAMED_COMMENTS | flags.HEADING)
        if is_own and each.prose > 0.0:
            last_own = index
    is_discussion = types[page_type.FORUM] > _LIKELY_FORUM or last_own < 0
    # A manual's last section may well be about comments.
    is_manual = types[page_type.DOCUMENTATION] > 0.5
    for index in range(i64(len(candidates))):
        each = candidates[index]
        if not each.flags & flags.NAMED_COMMENTS:
            continue
        if is_discussion:
            is_post = _is_remark(each) and each.chance > _LEAST_CHANCE_OF_POST
            each.is_content = each.is_content or is_post
        elif not each.is_content or (index > last_own and not is_manual):
            each.is_content = False
            each.is_comment = _is_remark(each)


def _is_remark(each: Candidate) -> bool:
    """What somebody wrote, as opposed to their name, the date and the buttons."""
    if each.flags & _AROUND_COMMENTS or each.link_share > 0.5:
        return False
    if each.flags & flags.BYLINE and each.size < 2.0 * _SENTENCE and each.ending == WORD:
        return False
    return each.size > _SENTENCE or each.ending != WORD or each.flags & flags.PARAGRAPH != 0
