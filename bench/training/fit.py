"""Fits every part of a model in turn.

Each part learns from the outputs of the parts before it. Those outputs must be as uncertain as
they will be on a new site, so each page gets them from a copy that was fitted without its host.
"""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from bench.metrics import word_f1
from bench.training import linear
from bench.training.examples import GENERATED, Example, Floats, Indexes, folds_of
from bench.training.trees import Recipe, fit_forest
from streamx.selection.learned import stages
from streamx.selection.learned.confidence import confidence_features
from streamx.selection.learned.context import Context
from streamx.selection.learned.decide import decide
from streamx.selection.learned.features import Row
from streamx.selection.learned.forest import Forest
from streamx.selection.learned.lexicon import Lexicon
from streamx.selection.learned.model import Model
from streamx.selection.learned.page_type import PAGE_TYPES, Clues, type_chances
from streamx.selection.learned.survey import Survey

INNER_FOLDS = 4
FIRST_STAGE = Recipe(trees=24, depth=5, learning_rate=0.3, least_weight=0.3)
SECOND_STAGE = Recipe(trees=56, depth=6, learning_rate=0.13, least_weight=0.3, feature_share=0.25)
CONFIDENCE = Recipe(trees=40, depth=3, learning_rate=0.1, least_weight=2.0, feature_share=0.7)
# Pages that have no labelled type are mostly articles.
_UNTYPED_WEIGHT = 0.3


class Trainer:
    def __init__(self, examples: Sequence[Example], seed: int) -> None:
        self.examples = examples
        self.seed = seed
        hosts = [each.sample.host for each in examples]
        self.page_hosts = np.unique(hosts, return_inverse=True)[1]
        self.page_folds = folds_of(hosts, INNER_FOLDS, seed + 1)
        self.counts = [len(each.rows) for each in examples]
        self.row_folds = np.repeat(self.page_folds, self.counts)
        self.labels = np.concatenate([each.labels for each in examples])
        self.weights = np.concatenate([each.weights for each in examples])

    def fit(self) -> Model:
        names, name_copies = self._fit_lexicon(linear.names_of, linear.NAME_PENALTY)
        words, word_copies = self._fit_lexicon(linear.words_of, linear.TEXT_PENALTY)
        self.surveys = [
            Survey(each.view, each.claims, name_copies[fold], word_copies[fold])
            for each, fold in zip(self.examples, self.page_folds, strict=True)
        ]
        page_types = self._fit_page_types()
        self.rows = [Row(*pair) for pair in zip(self.surveys, self.types, strict=True)]
        first = self._fit_first_stage()
        second = self._fit_second_stage()
        return Model(names, words, page_types, first, second, self._fit_confidence())

    def _fit_lexicon(
        self, matrix_of: Callable[[Example], linear.Matrix], penalty: float
    ) -> tuple[Lexicon, list[Lexicon]]:
        hosts = np.repeat(self.page_hosts, self.counts)
        design = linear.Design([matrix_of(each) for each in self.examples], hosts)
        fit = partial(linear.fit_scores, design, self.labels, self.weights, penalty)
        return _with_copies(fit, self.row_folds)

    def _fit_page_types(self) -> Lexicon:
        golds = [each.sample.gold for each in self.examples]
        types = np.array([PAGE_TYPES.index(gold.get("type", "article")) for gold in golds])
        is_typed = [
            "type" in each.sample.gold and each.sample.corpus != GENERATED for each in self.examples
        ]
        weights = np.where(is_typed, 1.0, _UNTYPED_WEIGHT)
        pages = zip(self.surveys, self.examples, strict=True)
        clues = [Clues(survey, each.claims) for survey, each in pages]
        design = linear.Design([linear.clues_of(each) for each in clues], self.page_hosts)
        fit = partial(linear.fit_types, design, types, weights)
        lexicon, copies = _with_copies(fit, self.page_folds)
        self.types = [
            type_chances(each, copies[fold])
            for each, fold in zip(clues, self.page_folds, strict=True)
        ]
        return lexicon

    def _fit_first_stage(self) -> Forest:
        features = self._features([row.describe for row in self.rows])
        return self._fit_stage(stages.first_stage, FIRST_STAGE, features, self.weights)

    def _fit_second_stage(self) -> Forest:
        features = self._features(
            [
                partial(row.describe_in, Context(survey))
                for row, survey in zip(self.rows, self.surveys, strict=True)
            ]
        )
        chances = np.array(
            [
                survey.candidates[index].chance
                for survey, each in zip(self.surveys, self.examples, strict=True)
                for index in each.rows
            ]
        )
        weights = self.weights * (chances >= stages.HOPELESS) * (chances <= stages.CERTAIN)
        return self._fit_stage(stages.second_stage, SECOND_STAGE, features, weights)

    def _features(self, describers: Sequence[Callable[[int], None]]) -> Floats:
        collected = []
        for describe, row, each in zip(describers, self.rows, self.examples, strict=True):
            values = np.frombuffer(row.values)
            for index in each.rows.tolist():
                describe(index)
                collected.append(values[: row.size].astype(np.float32))
        return np.array(collected)

    def _fit_stage(
        self,
        run: Callable[[Survey, Row, Forest], None],
        recipe: Recipe,
        features: Floats,
        weights: Floats,
    ) -> Forest:
        def fit(chosen: Indexes) -> Forest:
            chosen = chosen[weights[chosen] > 0]
            labels = self.labels[chosen]
            return fit_forest(features[chosen], labels, weights[chosen], recipe, self.seed)

        forest, copies = _with_copies(fit, self.row_folds)
        for survey, row, fold in zip(self.surveys, self.rows, self.page_folds, strict=True):
            run(survey, row, copies[fold])
        return forest

    def _fit_confidence(self) -> Forest:
        features, scores = [], []
        for survey, types, each in zip(self.surveys, self.types, self.examples, strict=True):
            decide(survey, types, 1.0)
            if each.sample.corpus != GENERATED and (gold := each.sample.gold.get("text")):
                text = " ".join(one.block.text for one in survey.candidates if one.is_content)
                features.append(list(confidence_features(survey, types)))
                scores.append(word_f1(text, gold))
        weights = np.ones(len(scores))
        return fit_forest(np.array(features), np.array(scores), weights, CONFIDENCE, self.seed)


def _with_copies[T](fit: Callable[[Indexes], T], folds: Indexes) -> tuple[T, list[T]]:
    """A part fitted to all rows, and for each fold a copy fitted to the other folds' rows."""
    choices = [np.flatnonzero(folds != fold) for fold in range(-1, INNER_FOLDS)]
    with ThreadPoolExecutor(os.process_cpu_count()) as threads:
        whole, *copies = threads.map(fit, choices)
    return whole, copies
