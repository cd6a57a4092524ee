"""The two stages of trees, which give each candidate its chance of being content."""

from typing import Final

from mypy_extensions import i64

from streamx.selection.learned.context import Context
from streamx.selection.learned.features import Row
from streamx.selection.learned.forest import Forest, probability
from streamx.selection.learned.survey import Survey

# Below this, the first stage's word is final. That spares about half of all blocks.
HOPELESS: Final = 0.04


def first_stage(survey: Survey, row: Row, forest: Forest) -> None:
    for index in range(i64(len(survey.candidates))):
        row.describe(index)
        survey.candidates[index].chance = probability(forest.score(row.values))


def second_stage(survey: Survey, row: Row, forest: Forest) -> None:
    context = Context(survey)
    for index in range(i64(len(survey.candidates))):
        if context.chance(index) >= HOPELESS:
            row.describe_in(context, index)
            survey.candidates[index].chance = probability(forest.score(row.values))
