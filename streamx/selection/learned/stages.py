"""The two stages of trees, which give each candidate its chance of being content."""

from typing import Final

from mypy_extensions import i64

from streamx.selection.learned.context import Context
from streamx.selection.learned.features import Row
from streamx.selection.learned.forest import Forest, probability
from streamx.selection.learned.survey import Candidate, Survey

# Outside these chances, the first stage's word is final.
HOPELESS: Final = 0.07
CERTAIN: Final = 0.975
_CERTAIN_CLUTTER: Final = 0.02
_MENU_ITEM_SIZE: Final = 60.0


def first_stage(survey: Survey, row: Row, forest: Forest) -> None:
    candidates = survey.candidates
    for index in range(i64(len(candidates))):
        if index and _continues_menu(candidates[index - 1], candidates[index]):
            candidates[index].chance = candidates[index - 1].chance
        else:
            row.describe(index)
            candidates[index].chance = probability(forest.score(row.values))


def _continues_menu(previous: Candidate, this: Candidate) -> bool:
    """Many blocks are links that follow a hopeless one with the same flags."""
    is_link = this.link_share > 0.9 and this.size < _MENU_ITEM_SIZE
    return is_link and previous.chance < _CERTAIN_CLUTTER and previous.flags == this.flags


def second_stage(survey: Survey, row: Row, forest: Forest) -> None:
    context = Context(survey)
    for index in range(i64(len(survey.candidates))):
        if HOPELESS <= context.chance(index) <= CERTAIN:
            row.describe_in(context, index)
            survey.candidates[index].chance = probability(forest.score(row.values))
