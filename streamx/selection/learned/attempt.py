"""One selection from one view of a page."""

from typing import Final, final

from mypy_extensions import i64

from streamx.selection.learned import stages
from streamx.selection.learned.claims import Claims
from streamx.selection.learned.decide import decide
from streamx.selection.learned.features import Row
from streamx.selection.learned.model import Model
from streamx.selection.learned.page_type import Clues, type_chances
from streamx.selection.learned.survey import Survey
from streamx.selection.learned.view import View


@final
class Attempt:
    def __init__(self, view: View, claims: Claims, model: Model, strictness: float) -> None:
        self.survey: Final = Survey(view, claims, model.names, model.words)
        self.types: Final = type_chances(Clues(self.survey, claims), model.page_types)
        row = Row(self.survey, self.types)
        stages.first_stage(self.survey, row, model.first_stage)
        stages.second_stage(self.survey, row, model.second_stage)
        decide(self.survey, self.types, strictness)

    def size(self, without: i64 = 0) -> i64:
        """Of the content that has none of these flags, in letters."""
        total = 0.0
        for each in self.survey.candidates:
            total += each.size if each.is_content and not each.flags & without else 0.0
        return int(total)
