"""Labelled pages, scanned once and ready to learn from."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bench.corpus import Sample
from bench.metrics import metric_for
from bench.training import labels
from streamx.options import Options
from streamx.scan.scanner import scan
from streamx.selection.learned.claims import Claims
from streamx.selection.learned.view import View

type Floats = NDArray[np.float64]
type Indexes = NDArray[np.intp]

GENERATED = "generated"  # the corpus of pages that training makes itself
_GENERATED_WEIGHT = 0.3
# Rows that weigh less are sampled, and then weigh this much. Most blocks are tiny menu items.
_LIGHTEST = 0.006
_SNIPPET_WEIGHT = 0.12
# WCXB is large and English; the other two kinds of corpus bring news and other languages.
_CORPUS_WEIGHTS = {"words": 1.0, "shingles": 2.0, "snippets": 1.7}
# Headings and list items matter more to a reader than their length says.
_BLOCK_BONUS = 25


@dataclass(slots=True)
class Example:
    """`rows` are the candidates to learn from; `labels` and `weights` are theirs."""

    sample: Sample
    view: View
    claims: Claims
    rows: Indexes
    labels: Floats
    weights: Floats


def folds_of(hosts: Sequence[str], folds: int, seed: int) -> Indexes:
    """A fold for each entry, the same for equal hosts."""
    distinct = sorted(set(hosts))
    order = np.random.default_rng(seed).permutation(len(distinct)) % folds
    fold_by_host = dict(zip(distinct, order, strict=True))
    return np.array([fold_by_host[host] for host in hosts])


def prepare_all(samples: Sequence[Sample], seed: int) -> list[Example]:
    random = np.random.default_rng(seed)
    pages_by_host = Counter(sample.host for sample in samples)
    # Ten pages of one site teach less than ten sites.
    return [_prepare(each, pages_by_host[each.host] ** -0.5, random) for each in samples]


def _prepare(sample: Sample, weight: float, random: np.random.Generator) -> Example:
    found = scan(sample.page(), Options())
    view = View(found.outline, 0)
    if metric_for(sample.gold) == "snippets":
        marks, certainty = labels.from_snippets(view.blocks, sample.gold)
        weights = np.array(certainty) * _SNIPPET_WEIGHT
    else:
        marks = labels.from_text(view.blocks, sample.gold["text"])
        weights = _share_of_f1(view, sample.gold["text"])
    weights *= weight * _CORPUS_WEIGHTS[metric_for(sample.gold)]
    if sample.corpus == GENERATED:
        weights *= _GENERATED_WEIGHT
    rows = np.flatnonzero(random.random(len(weights)) < weights / _LIGHTEST)
    weights = np.maximum(weights[rows], _LIGHTEST)
    return Example(sample, view, Claims(found), rows, np.array(marks)[rows], weights)


def _share_of_f1(view: View, gold: str) -> Floats:
    """A page's F1 moves with a block's size against that of the gold text."""
    sizes = np.array([len(block.text) + _BLOCK_BONUS for block in view.blocks], dtype=float)
    scale: float = len(gold) + 0.2 * sizes.sum()
    return np.divide(sizes, scale) if gold.strip() else np.zeros(len(sizes))
