"""The numbers that the trees see. Training calls this same code; a change needs new weights."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from streamx.scan import flags
from streamx.scan.outline import Element
from streamx.selection.density import density_of, link_share
from streamx.selection.learned.arrays import floats, ratio
from streamx.selection.learned.context import Context
from streamx.selection.learned.survey import Candidate, Survey

MAX_FEATURES: Final[i64] = 256
# Other flags added nothing to what the names' scores say.
_FLAGS: Final = vec[i64](
    [
        flags.HEADING,
        flags.VERBATIM | flags.CODE,
        flags.TABLE,
        flags.FIGURE | flags.NAMED_CAPTION,
        flags.MAIN,
        flags.ARTICLE,
        flags.FURNITURE,
        flags.NAMED_COMMENTS,
        flags.NAMED_SHARE | flags.NAMED_PROMOTION | flags.NAMED_POPUP | flags.NAMED_CONSENT,
        flags.NAMED_RELATED | flags.NAMED_CARD,
    ]
)


@final
class Row:
    """One block's features at a time, in the first `size` of `values`."""

    def __init__(self, survey: Survey, page_types: vec[float]) -> None:
        self.values: Final = floats(MAX_FEATURES)
        self.size: i64 = 0
        self._survey: Final = survey
        self._page_types: Final = page_types
        self._page_links: Final = link_share(survey.outline)

    def describe(self, index: i64) -> None:
        """For the first stage: the block, its place, and the element around it."""
        each = self._survey.candidates[index]
        self.size = 0
        for chance in self._page_types:
            self._put(chance)
        self._put(self._survey.prose)
        self._put_text(each)
        self._put_markup(each)
        self._put_place(each, index)
        self._put_home(each, index)
        self._put_element(self._survey.above(each.block.box), index)

    def describe_in(self, context: Context, index: i64) -> None:
        """For the second stage: all that, a wider look, and what the first made of the page."""
        self.describe(index)
        survey = self._survey
        each = survey.candidates[index]
        near = survey.above(each.block.box)
        self._put(density_of(near, self._page_links))
        self._put_element(survey.above(near), index)
        self._put_element(survey.above(survey.above(near)), index)
        self._put_neighbour(index - 1)
        self._put_neighbour(index + 1)
        self._put_context(context, each, index)

    def _put_context(self, context: Context, each: Candidate, index: i64) -> None:
        survey = self._survey
        self._put(context.chance(index))
        self._put(context.chance(index - 1))
        self._put(context.chance(index + 1))
        self._put(context.chance(index - 2))
        self._put(context.chance(index + 2))
        self._put(context.trend_before[index])
        self._put(context.trend_after[index])
        self._put(context.mass)
        self._put(ratio(context.mass_before[index], context.mass))
        self._put(ratio(context.mass - context.mass_before[index + 1], context.mass))
        self._put(context.path_chance(each.block.box))
        self._put(context.mean(each.heading + 1, context.section_ends[index]))
        self._put(context.mean(index + 1, context.section_ends[index]))
        self._put(context.chance(each.heading))
        self._put(survey.sizes_before[index] - survey.sizes_before[context.run_start])
        self._put(survey.sizes_before[context.run_end] - survey.sizes_before[index + 1])
        container = context.container
        self._put(float(survey.first_in(container) <= index < survey.end_of(container)))
        self._put(context.mean(survey.first_in(container), survey.end_of(container)))
        self._put(survey.depths[each.block.box.index] - survey.depths[container.index])
        self._put(context.branch_chances[each.block.box.index])
        self._put(context.branch_sizes[each.block.box.index])
        around = each.block.box
        for _ in range(3):
            around = survey.above(around)
            first = survey.first_in(around)
            end = survey.end_of(around)
            self._put(context.mean(first, end))
            self._put(ratio(context.mass_before[end] - context.mass_before[first], context.mass))
            self._put(context.path_chance(around))

    def _put(self, value: float) -> None:
        self.values[self.size] = value
        self.size += 1

    def _put_text(self, each: Candidate) -> None:
        self._put(each.size)
        self._put(each.link_share)
        self._put(float(each.block.tags))
        self._put(each.text_score)
        self._put(each.capitals)
        self._put(each.digits)
        self._put(each.word_size)
        self._put(float(each.ending))
        self._put(each.in_title)
        self._put(each.in_description)
        self._put(self._survey.copies[each.text_slot])
        self._put(each.earlier_copies)

    def _put_markup(self, each: Candidate) -> None:
        survey = self._survey
        box = each.block.box
        holder = each.block.holder.index
        self._put(float(box.tag.number))
        self._put(float(each.block.holder.tag.number))
        self._put(float(survey.outline.parent_of(box).tag.number))
        self._put(survey.path_scores[holder])
        self._put(survey.worst_scores[holder])
        self._put(survey.best_scores[holder])
        self._put(survey.path_scores[holder] - survey.path_scores[survey.larger[box.index]])
        path = survey.paths[box.index]
        self._put(survey.path_counts[path])
        self._put(ratio(survey.path_sizes[path], survey.size))
        self._put(ratio(survey.path_sizes[path], survey.path_counts[path]))
        for group in _FLAGS:
            self._put(1.0 if each.flags & group else 0.0)

    def _put_place(self, each: Candidate, index: i64) -> None:
        survey = self._survey
        self._put(ratio(survey.sizes_before[index], survey.size))
        self._put(ratio(survey.prose_before[index], survey.prose))
        self._put(ratio(survey.prose - survey.prose_before[index + 1], survey.prose))
        headline = survey.headline
        self._put(float(index - headline) if headline >= 0 else 0.5)
        self._put(survey.prose_before[index] - survey.prose_before[headline + 1])
        self._put(survey.links_before[index] - survey.links_before[headline + 1])
        self._put(survey.candidates[each.heading].text_score if each.heading >= 0 else 0.0)
        self._put(float(index - each.heading))

    def _put_home(self, each: Candidate, index: i64) -> None:
        survey = self._survey
        elements = survey.outline.elements
        box = each.block.box
        wrapper = elements[survey.wrappers[box.index]]
        self._put(float(wrapper.images))
        self._put(float(wrapper.tags - box.tags))
        home = box if box.end_block - box.first_block > 1 else survey.home_of(box)
        densest = survey.densest
        most = survey.direct_prose[densest.index]
        self._put(ratio(most, survey.prose))
        self._put(ratio(survey.direct_prose[home.index], most))
        self._put(ratio(survey.direct_prose[survey.home_of(home).index], most))
        self._put(float(home.images))
        self._put(float(index - survey.first_in(home)))
        self._put(float(survey.end_of(home) - index))
        self._put(survey.sizes_before[index] - survey.sizes_before[survey.first_in(densest)])
        self._put(survey.sizes_before[survey.end_of(densest)] - survey.sizes_before[index + 1])
        self._put(survey.depths[box.index] - survey.depths[densest.index])
        meeting = survey.meetings[box.index]
        self._put(survey.depths[meeting] - survey.depths[survey.meetings[densest.index]])
        self._put(ratio(survey.size_of(elements[meeting]), survey.size))
        self._put(survey.depths[box.index] - survey.depths[meeting])

    def _put_neighbour(self, index: i64) -> None:
        candidates = self._survey.candidates
        exists = 0 <= index < len(candidates)
        self._put(candidates[index].size if exists else 0.0)
        self._put(candidates[index].link_share if exists else 1.0)
        self._put(candidates[index].text_score if exists else 0.0)

    def _put_element(self, element: Element, index: i64) -> None:
        survey = self._survey
        first = survey.first_in(element)
        end = survey.end_of(element)
        size = survey.sizes_before[end] - survey.sizes_before[first]
        blocks = float(end - first)
        self._put(size)
        self._put(ratio(size, blocks))
        self._put(ratio(survey.links_before[end] - survey.links_before[first], size))
        self._put(ratio(survey.prose_before[end] - survey.prose_before[first], survey.prose))
        self._put(ratio(survey.text_scores_before[end] - survey.text_scores_before[first], size))
        self._put(ratio(survey.headings_before[end] - survey.headings_before[first], blocks))
        self._put(1000 * ratio(survey.teasers_before[end] - survey.teasers_before[first], size))
        self._put(1000 * ratio(survey.bylines_before[end] - survey.bylines_before[first], size))
        self._put(ratio(float(element.images), blocks))
        self._put(survey.path_counts[survey.paths[element.index]])
        self._put(
            survey.path_scores[element.index] - survey.path_scores[survey.above(element).index]
        )
        self._put(ratio(survey.sizes_before[index] - survey.sizes_before[first], size))
