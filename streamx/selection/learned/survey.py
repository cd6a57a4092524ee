"""A page measured once, so that any element's share of it takes a subtraction."""

from math import sqrt
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from streamx.scan import flags, tags
from streamx.scan.hints import Hints
from streamx.scan.outline import Block, Element, Outline
from streamx.scan.word_table import mix
from streamx.selection.learned.arrays import floats, integers, ratio
from streamx.selection.learned.claims import Claims
from streamx.selection.learned.lexicon import Lexicon
from streamx.selection.learned.view import View
from streamx.selection.learned.wording import CUT_SHORT, Wording, ending

# An ideograph says as much as this many letters more than one.
_IDEOGRAPH_BONUS: Final = 1.7
# Text is prose by what it has beyond the length of a label.
_LABEL_SIZE: Final = 40.0
_TOPIC_SLOTS: Final[i64] = 1024
_IN_TITLE: Final[i64] = 1
_IN_DESCRIPTION: Final[i64] = 2
_DISCOUNTABLE: Final[i64] = flags.EXACT_CLUTTER | flags.PARTIAL_CLUTTER
_IN_ITEM: Final[i64] = flags.LIST_ITEM | flags.TABLE
_BYLINE: Final[i64] = flags.NAMED_AUTHOR | flags.NAMED_DATE
_CLUTTER: Final[i64] = flags.FURNITURE | flags.ASIDE


@final
@mypyc_attr(acyclic=True)
class Candidate:
    """A block that may be content. Sizes are in letters, whatever the script."""

    def __init__(self, block: Block, state: i64, wording: Wording) -> None:
        sampled = float(wording.sampled)
        self.block: Final = block
        self.flags: Final = state
        self.size: Final = float(len(block.text)) * (
            1.0 + _IDEOGRAPH_BONUS * float(wording.ideographs) / sampled
        )
        self.link_share: Final = _link_share(block, state)
        self.capitals: Final = float(wording.capitals) / sampled
        self.digits: Final = float(wording.digits) / sampled
        self.word_size: Final = ratio(sampled, float(wording.word_count))
        self.ending: Final = ending(block.text)
        self.text_score = 0.0
        self.in_title = 0.0
        self.in_description = 0.0
        self.text_slot: i64 = 0  # of all blocks with the same text
        self.text_hash: i64 = 0
        self.earlier_copies = 0.0
        self.prose = 0.0
        self.heading: i64 = -1  # the last heading before it
        self.chance = 0.0  # that it is content, by the latest stage
        self.is_content = False
        self.is_comment = False


def _link_share(block: Block, state: i64) -> float:
    if block.holder.flags & ~state & flags.LINK:
        return 0.0  # inside a link that was left open, which the view has discounted
    return ratio(float(block.link_chars), float(block.chars))


@final
class Survey:
    """Arrays named `…_before` are running totals over the candidates."""

    def __init__(self, view: View, claims: Claims, names: Lexicon, words: Lexicon) -> None:
        outline = view.outline
        self.outline: Final = outline
        self.candidates: Final[list[Candidate]] = []
        self.elements: Final[list[Element]] = []  # those around a whole candidate, but the body
        self.headline: i64 = -1
        count: i64 = len(view.blocks)
        self.sizes_before: Final = floats(count + 1)
        self.links_before: Final = floats(count + 1)
        self.prose_before: Final = floats(count + 1)
        self.headings_before: Final = floats(count + 1)
        self.text_scores_before: Final = floats(count + 1)
        self.items_before: Final = floats(count + 1)  # list items and cells
        self.teasers_before: Final = floats(count + 1)
        self.bylines_before: Final = floats(count + 1)
        self._candidates_before: Final = integers(len(outline.blocks) + 1)
        elements: i64 = len(outline.elements)
        self.slots: Final = _table_size(2 * count)
        self.copies: Final = floats(self.slots)
        # By element
        self.path_scores: Final = floats(elements)  # of its names and its ancestors'
        self.worst_scores: Final = floats(elements)
        self.best_scores: Final = floats(elements)
        self.depths: Final = floats(elements)
        self.paths: Final = integers(elements)  # a slot for the tags and names that lead to it
        self.larger: Final = integers(elements)  # an ancestor with at least twice its text
        self.wrappers: Final = integers(elements)  # the outermost one with the same blocks
        self.meetings: Final = integers(elements)  # the innermost one that has the headline too
        self.direct_prose: Final = floats(elements)  # in its children, and by half grandchildren
        self.densest = outline.body  # the one with most of that
        # By slot in `paths`
        self.path_counts: Final = floats(self.slots)
        self.path_sizes: Final = floats(self.slots)
        self._read_blocks(view, claims, words)
        self._add_up()
        self._find_elements()
        self._read_elements(view, names)
        self._find_densest()
        self.size: Final = self.sizes_before[count]
        self.prose: Final = self.prose_before[count]

    def first_in(self, element: Element) -> i64:
        return self._candidates_before[element.first_block]

    def end_of(self, element: Element) -> i64:
        return self._candidates_before[element.end_block]

    def size_of(self, element: Element) -> float:
        return self.sizes_before[self.end_of(element)] - self.sizes_before[self.first_in(element)]

    def above(self, element: Element) -> Element:
        return self.outline.elements[self.larger[element.index]]

    def _read_blocks(self, view: View, claims: Claims, words: Lexicon) -> None:
        wording = Wording()
        topics = integers(_TOPIC_SLOTS)
        _note_topics(topics, wording, claims.title, _IN_TITLE)
        _note_topics(topics, wording, claims.description, _IN_DESCRIPTION)
        for block in view.blocks:
            wording.read(block.text)
            candidate = Candidate(block, view.flags[block.holder.index], wording)
            total = 0.0
            text_hash: i64 = len(block.text)
            for index in range(wording.word_count):
                total += words.weight_of(wording.words[index])
                text_hash = mix(text_hash, wording.words[index])
            candidate.text_score = ratio(total, sqrt(float(wording.word_count)))
            candidate.text_slot = (text_hash >> 5) & (self.slots - 1)
            candidate.text_hash = text_hash
            candidate.earlier_copies = self.copies[candidate.text_slot]
            self.copies[candidate.text_slot] += 1.0
            _compare_topics(candidate, wording, topics)
            self.candidates.append(candidate)
            self._candidates_before[block.index + 1] = 1
        for index in range(i64(len(self.outline.blocks))):
            self._candidates_before[index + 1] += self._candidates_before[index]

    def _add_up(self) -> None:
        heading: i64 = -1
        best_fit = 0.0
        for index in range(i64(len(self.candidates))):
            each = self.candidates[index]
            links = each.size * each.link_share
            prose = each.size - links - _LABEL_SIZE
            is_heading = each.flags & flags.HEADING != 0
            self.sizes_before[index + 1] = self.sizes_before[index] + each.size
            self.links_before[index + 1] = self.links_before[index] + links
            is_prose = prose > 0.0 and not each.flags & _CLUTTER
            each.prose = prose if is_prose else 0.0
            self.prose_before[index + 1] = self.prose_before[index] + each.prose
            self.items_before[index + 1] = self.items_before[index] + self._starts_item(each.block)
            is_teaser = each.ending == CUT_SHORT or (is_heading and each.link_share > 0.5)
            self.teasers_before[index + 1] = self.teasers_before[index] + float(is_teaser)
            is_byline = each.flags & _BYLINE != 0 and prose < 0.0
            self.bylines_before[index + 1] = self.bylines_before[index] + float(is_byline)
            self.headings_before[index + 1] = self.headings_before[index] + float(is_heading)
            scored = each.text_score * each.size
            self.text_scores_before[index + 1] = self.text_scores_before[index] + scored
            each.heading = heading
            if is_heading:
                heading = index
                fit = _fit_as_headline(each)
                if fit > best_fit:
                    best_fit = fit
                    self.headline = index

    def _starts_item(self, block: Block) -> float:
        element = block.box
        while element.first_block == block.index and element.flags & _IN_ITEM:
            if element.tag is tags.LI or element.tag.number == tags.CELL.number:
                return 1.0
            element = self.outline.parent_of(element)
        return 0.0

    def _find_elements(self) -> None:
        outline = self.outline
        index: i64 = 1
        while index < len(outline.elements):
            element = outline.elements[index]
            if self.first_in(element) < self.end_of(element) and _holds_a_block(outline, element):
                self.elements.append(element)
                index += 1
            else:
                index = element.end_index

    def _read_elements(self, view: View, names: Lexicon) -> None:
        elements = self.outline.elements
        scores = floats(len(self.outline.hints))
        for element in self.elements:
            index = element.index
            parent = elements[element.parent]
            # Names that the view has discounted say nothing.
            is_discounted = element.own & ~view.flags[index] & _DISCOUNTABLE != 0
            hints = element.hints
            if scores[hints.number] == 0.0:
                scores[hints.number] = _name_score(hints, names)
            score = names.weight_of(tag_word(element)) + scores[hints.number]
            score = 0.0 if is_discounted else score
            worst = self.worst_scores[parent.index]
            best = self.best_scores[parent.index]
            self.path_scores[index] = self.path_scores[parent.index] + score
            self.worst_scores[index] = score if score < worst else worst
            self.best_scores[index] = score if score > best else best
            self.depths[index] = self.depths[parent.index] + 1.0
            step = hints.shape + element.tag.number + 1
            path = (mix(mix(0, self.paths[parent.index] + 1), step) >> 5) & (self.slots - 1)
            size = self.size_of(element)
            self.paths[index] = path
            self.path_counts[path] += 1.0
            self.path_sizes[path] += size
            is_larger = self.size_of(parent) >= 2.0 * size
            self.larger[index] = parent.index if is_larger else self.larger[parent.index]
            is_only_child = size == self.size_of(parent)
            self.wrappers[index] = self.wrappers[parent.index] if is_only_child else index
            holds_headline = self.first_in(element) <= self.headline < self.end_of(element)
            self.meetings[index] = index if holds_headline else self.meetings[parent.index]

    def home_of(self, element: Element) -> Element:
        """The innermost element around this one that has other text too."""
        return self.outline.parent_of(self.outline.elements[self.wrappers[element.index]])

    def _find_densest(self) -> None:
        for each in self.candidates:
            if each.prose > 0.0:
                box = each.block.box
                home = box if box.end_block - box.first_block > 1 else self.home_of(box)
                self._credit(home, each.prose)
                self._credit(self.home_of(home), each.prose / 2.0)

    def _credit(self, element: Element, prose: float) -> None:
        self.direct_prose[element.index] += prose
        if self.direct_prose[element.index] > self.direct_prose[self.densest.index]:
            self.densest = element


def _holds_a_block(outline: Outline, element: Element) -> bool:
    if element.end_block - element.first_block > 1:
        return element.chars > 0
    block = outline.blocks[element.first_block]
    return element.start <= block.start and element.end >= block.end


def tag_word(element: Element) -> i64:
    """The hash that stands for an element's tag among the words of its names."""
    return mix(1, element.tag.number + 256)


def _name_score(hints: Hints, names: Lexicon) -> float:
    words = hints.words
    total = 0.0
    for word in words:
        total += names.weight_of(i64(word))
    return ratio(total, sqrt(float(len(words))))


def _table_size(entries: i64) -> i64:
    size: i64 = 256
    while size < 3 * entries:
        size *= 2
    return size


def _note_topics(topics: vec[i64], wording: Wording, text: str, mark: i64) -> None:
    wording.read(text.strip())
    for index in range(wording.topical_count):
        topics[(wording.topical[index] >> 7) & (_TOPIC_SLOTS - 1)] |= mark


def _compare_topics(candidate: Candidate, wording: Wording, topics: vec[i64]) -> None:
    in_title: i64 = 0
    in_description: i64 = 0
    for index in range(wording.topical_count):
        marks = topics[(wording.topical[index] >> 7) & (_TOPIC_SLOTS - 1)]
        in_title += i64(marks & _IN_TITLE != 0)
        in_description += i64(marks & _IN_DESCRIPTION != 0)
    candidate.in_title = float(in_title) / float(wording.topical_count + 1)
    candidate.in_description = float(in_description) / float(wording.topical_count + 1)


def _fit_as_headline(heading: Candidate) -> float:
    """Above 0 for an `h1`, and for another heading that repeats the page's title."""
    fit = 2.0 * heading.in_title + (1.1 if heading.block.box.tag is tags.H1 else -1.0)
    return fit - 0.8 * heading.link_share - (0.5 if heading.flags & _CLUTTER else 0.0)
