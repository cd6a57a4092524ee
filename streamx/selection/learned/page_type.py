"""What kind of page this is: a linear model over its URL, its claims, its names and its shape."""

from math import exp, log, sqrt
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from streamx.scan.word_table import mix
from streamx.selection.learned.arrays import floats, ratio
from streamx.selection.learned.claims import Claims
from streamx.selection.learned.lexicon import Lexicon
from streamx.selection.learned.survey import Survey
from streamx.selection.learned.wording import Wording

PAGE_TYPES: Final = (
    "article",
    "forum",
    "documentation",
    "product",
    "listing",
    "collection",
    "service",
)
ARTICLE: Final[i64] = 0
FORUM: Final[i64] = 1
DOCUMENTATION: Final[i64] = 2
_FLAG_COUNT: Final[i64] = 50

# Equal words from different places are different clues.
_SHAPE: Final[i64] = 1
_FLAG: Final[i64] = 2
_URL: Final[i64] = 3
_KIND: Final[i64] = 4
_TITLE: Final[i64] = 5
_NAME: Final[i64] = 6
_BODY_NAME: Final[i64] = 7
_LABEL: Final[i64] = 8


@final
class Clues:
    """A sparse vector: each of `words` has the strength at the same index."""

    def __init__(self, survey: Survey, claims: Claims) -> None:
        self.words = vec[i64]()
        self.strengths = vec[float]()
        self._wording: Final = Wording()
        path = claims.url.partition("//")[2].partition("?")[0]
        self._add_words(_URL, path, 0.6)
        for kind in claims.kinds:
            self._add_words(_KIND, kind, 0.4)
        self._add_words(_TITLE, claims.title, 0.3)
        for word in claims.body_hints.words:
            self._add(_BODY_NAME, i64(word), 0.3)
        self._add_shape(survey, path)
        self._add_flags(survey)
        self._add_names(survey)
        for each in survey.candidates:
            if each.size < 24.0 and each.earlier_copies == 0.0:
                self._add(_LABEL, each.text_hash, 0.15 * log(1.0 + survey.copies[each.text_slot]))

    def _add(self, place: i64, word: i64, strength: float) -> None:
        self.words = append(self.words, mix(mix(mix(0, place), word), place))
        self.strengths = append(self.strengths, strength)

    def _add_words(self, place: i64, text: str, strength: float) -> None:
        self._wording.read(text)
        for index in range(self._wording.word_count):
            self._add(place, self._wording.words[index], strength)

    def _add_shape(self, survey: Survey, path: str) -> None:
        count: i64 = len(survey.candidates)
        longest = survey.direct_prose[survey.densest.index]
        measures = [
            1.0,
            log(1.0 + survey.prose) / 3.0 - 2.5,
            log(1.0 + longest) / 3.0 - 2.0,
            log(1.0 + float(count)) / 2.0 - 2.5,
            2.0 * ratio(survey.prose, survey.size),
            2.0 * ratio(longest, survey.prose),
            2.0 * ratio(survey.links_before[count], survey.size),
            2.0 * sqrt(ratio(survey.headings_before[count], float(count))),
            sqrt(ratio(float(survey.outline.body.images), float(count))),
            log(1.0 + survey.bylines_before[count]) / 2.0,
            log(1.0 + survey.teasers_before[count]) / 2.0,
            log(1.0 + path.count("-")) / 1.5,
        ]
        for index in range(i64(len(measures))):
            self._add(_SHAPE, index, measures[index])

    def _add_flags(self, survey: Survey) -> None:
        """How much of the text has each flag. Neighbours mostly have the same ones."""
        sizes = floats(_FLAG_COUNT)
        state: i64 = 0
        pending = 0.0
        for each in survey.candidates:
            if each.flags != state:
                _spread(sizes, state, pending)
                state = each.flags
                pending = 0.0
            pending += each.size
        _spread(sizes, state, pending)
        for bit in range(_FLAG_COUNT):
            self._add(_FLAG, bit, 1.5 * sqrt(ratio(sizes[bit], survey.size)))

    def _add_names(self, survey: Survey) -> None:
        """The names of the elements that hold much of the text, alone or as a list."""
        seen = floats(survey.slots)
        for element in survey.elements:
            path = survey.paths[element.index]
            share = ratio(survey.path_sizes[path], survey.size)
            if share > 0.1 and seen[path] == 0.0:
                seen[path] = 1.0
                words = element.hints.words
                for word in words:
                    self._add(_NAME, i64(word), 0.3 * sqrt(share / float(len(words))))


def _spread(sizes: vec[float], state: i64, size: float) -> None:
    for bit in range(_FLAG_COUNT):
        sizes[bit] += size * float((state >> bit) & 1)


def type_chances(clues: Clues, lexicon: Lexicon) -> vec[float]:
    """The chance of each of `PAGE_TYPES`."""
    count: i64 = len(PAGE_TYPES)
    chances = floats(count)
    for clue in range(i64(len(clues.words))):
        place = lexicon.place_of(clues.words[clue])
        if place:
            for kind in range(count):
                chances[kind] += clues.strengths[clue] * lexicon.weights[place + kind]
    highest = max(list(chances))
    total = 0.0
    for kind in range(count):
        chances[kind] = exp(chances[kind] - highest)
        total += chances[kind]
    for kind in range(count):
        chances[kind] /= total
    return chances
