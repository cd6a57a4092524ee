"""The first stage's view of the whole page, for the second stage to correct each block by."""

from typing import Final, final

from mypy_extensions import i64

from streamx.scan import flags
from streamx.scan.outline import Element
from streamx.selection.learned.arrays import floats, integers, ratio
from streamx.selection.learned.survey import Survey

# A block of this size has half the say in a trend.
_TREND_SIZE: Final = 300.0
# A container gains by taking in text whose chance is above this.
_CONTAINER_COST: Final = 0.4


@final
class Context:
    """*Mass* is expected content: each candidate's size times its chance."""

    def __init__(self, survey: Survey) -> None:
        count: i64 = len(survey.candidates)
        self._survey: Final = survey
        self._chances: Final = floats(count)
        self._path_masses: Final = floats(survey.slots)
        self.mass_before: Final = floats(count + 1)
        self.trend_before: Final = floats(count)
        self.trend_after: Final = floats(count)
        self.section_ends: Final = integers(count)
        self.branch_chances: Final = floats(len(survey.outline.elements))
        self.branch_sizes: Final = floats(len(survey.outline.elements))
        self.run_start: i64 = 0  # of the stretch of candidates that has most content over clutter
        self.run_end: i64 = 0
        self.container = survey.outline.body  # the element that has
        self._sweep_forwards()
        self._sweep_backwards()
        self.mass: Final = self.mass_before[count]
        self._find_container()
        self._measure_branches()

    def chance(self, index: i64) -> float:
        return self._chances[index] if 0 <= index < len(self._chances) else 0.0

    def mean(self, first: i64, end: i64) -> float:
        sizes = self._survey.sizes_before
        return ratio(self.mass_before[end] - self.mass_before[first], sizes[end] - sizes[first])

    def path_chance(self, element: Element) -> float:
        """The mean chance of all elements that are reached by the same tags and names."""
        path = self._survey.paths[element.index]
        return ratio(self._path_masses[path], self._survey.path_sizes[path])

    def _sweep_forwards(self) -> None:
        trend = gain = best_gain = 0.0
        start: i64 = 0
        for index in range(i64(len(self._chances))):
            each = self._survey.candidates[index]
            self._chances[index] = each.chance
            self.mass_before[index + 1] = self.mass_before[index] + each.chance * each.size
            self.trend_before[index] = trend
            trend += (each.chance - trend) * each.size / (each.size + _TREND_SIZE)
            if gain <= 0.0:
                gain = 0.0
                start = index
            gain += (each.chance - 0.5) * each.size
            if gain > best_gain:
                best_gain = gain
                self.run_start = start
                self.run_end = index + 1

    def _sweep_backwards(self) -> None:
        trend = 0.0
        section_end: i64 = len(self._chances)
        for index in range(section_end - 1, -1, -1):
            each = self._survey.candidates[index]
            self.trend_after[index] = trend
            trend += (each.chance - trend) * each.size / (each.size + _TREND_SIZE)
            self.section_ends[index] = section_end
            if each.flags & flags.HEADING:
                section_end = index

    def _find_container(self) -> None:
        survey = self._survey
        best_gain = max(self.mass - _CONTAINER_COST * survey.size, 0.0)
        for element in survey.elements:
            first = survey.first_in(element)
            end = survey.end_of(element)
            mass = self.mass_before[end] - self.mass_before[first]
            self._path_masses[survey.paths[element.index]] += mass
            gain = mass - _CONTAINER_COST * (survey.sizes_before[end] - survey.sizes_before[first])
            if gain >= best_gain and end - first > 1:
                best_gain = gain
                self.container = element

    def _measure_branches(self) -> None:
        """A branch hangs directly from the container, or from one of its ancestors."""
        survey = self._survey
        elements = survey.outline.elements
        container = self.container.index
        for element in survey.elements:
            index = element.index
            if element.parent <= container < elements[element.parent].end_index:
                self.branch_chances[index] = self.mean(
                    survey.first_in(element), survey.end_of(element)
                )
                self.branch_sizes[index] = ratio(survey.size_of(element), self.mass)
            else:
                self.branch_chances[index] = self.branch_chances[element.parent]
                self.branch_sizes[index] = self.branch_sizes[element.parent]
