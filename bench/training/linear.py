"""The linear models: of names, of words and of the page's type."""

from collections.abc import Iterable, Sequence
from math import sqrt
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from bench.training.examples import Example, Floats, Indexes
from streamx.selection.learned.lexicon import Lexicon
from streamx.selection.learned.page_type import PAGE_TYPES, Clues
from streamx.selection.learned.survey import tag_word
from streamx.selection.learned.wording import Wording

type Matrix = Any  # scipy has no types
type Bag = list[tuple[int, float]]

# A word that fewer sites use would only memorise them.
_FEWEST_HOSTS = 3
_HASHES = 2**31
# Small tables stay in the processor's cache.
MOST_WORDS = 4000
MOST_CLUES = 2000
# Each model's L2 penalty
NAME_PENALTY = 1.5
TEXT_PENALTY = 0.07
TYPE_PENALTY = 0.5


class Design:
    """Rows of hashed words, with a column for each word that occurs."""

    def __init__(self, parts: Sequence[Matrix], hosts: Indexes) -> None:
        wide = sparse.vstack(parts, format="csr")
        self.hashes, columns = np.unique(wide.indices, return_inverse=True)
        shape = wide.shape[0], len(self.hashes)
        self.matrix = sparse.csr_array((wide.data, columns, wide.indptr), shape=shape)
        self.hosts = hosts

    def common(self, chosen: Indexes) -> tuple[Matrix, Indexes]:
        """The chosen rows in the columns that enough of their hosts use, and those hashes."""
        matrix, hosts = self.matrix[chosen], self.hosts[chosen]
        by_host = sparse.csr_array((np.ones(len(hosts)), (hosts, np.arange(len(hosts)))))
        users = ((by_host @ abs(matrix)) > 0).sum(axis=0)
        columns = np.flatnonzero(users >= min(_FEWEST_HOSTS, len(set(hosts))))
        return matrix[:, columns], self.hashes[columns]


def names_of(example: Example) -> Matrix:
    """For each of the example's rows, the tags and names of all elements around the block."""
    elements = example.view.outline.elements
    own = [[*_bag(each.hints.words), (tag_word(each), 1.0)] for each in elements]
    paths = []
    for row in example.rows:
        path: Bag = []
        element = example.view.blocks[row].holder
        while element.parent >= 0:
            path += own[element.index]
            element = elements[element.parent]
        paths.append(path)
    return _matrix(paths)


def words_of(example: Example) -> Matrix:
    wording = Wording()
    bags = []
    for row in example.rows:
        wording.read(example.view.blocks[row].text)
        bags.append(_bag(wording.words[: wording.word_count]))
    return _matrix(bags)


def clues_of(clues: Clues) -> Matrix:
    return _matrix([list(zip(clues.words, clues.strengths, strict=True))])


def fit_scores(
    design: Design, labels: Floats, weights: Floats, penalty: float, chosen: Indexes
) -> Lexicon:
    """Weights whose sum over a row is its log-odds of being content."""
    matrix, hashes = design.common(chosen)
    model = LogisticRegression(alpha=penalty, tol=3e-4, max_iter=300)
    return _fit(model, matrix, hashes, labels[chosen] > 0.5, weights[chosen], MOST_WORDS)


def fit_types(design: Design, types: Indexes, weights: Floats, chosen: Indexes) -> Lexicon:
    matrix, hashes = design.common(chosen)
    # An empty page of each type, so that a corpus need not have them all.
    blanks = np.arange(len(PAGE_TYPES))
    matrix = sparse.vstack([matrix, sparse.csr_array((len(blanks), len(hashes)))])
    model = LogisticRegression(alpha=TYPE_PENALTY, tol=3e-4, max_iter=300, fit_intercept=False)
    types, weights = np.r_[types[chosen], blanks], np.r_[weights[chosen], np.ones(len(blanks))]
    return _fit(model, matrix.tocsr(), hashes, types, weights, MOST_CLUES)


def _fit(
    model: Any, matrix: Matrix, hashes: Indexes, labels: Any, weights: Floats, most: int
) -> Lexicon:
    """Fit, and fit again with only the `most` telling words."""
    model.fit(matrix, labels, weights)
    telling = (model.coef_**2).sum(axis=0) * (weights @ abs(matrix))
    kept = np.sort(np.argsort(-telling, kind="stable")[:most])
    coefficients = model.fit(matrix[:, kept], labels, weights).coef_
    unknown = [0.0] * len(coefficients)
    known = coefficients.T.astype(np.float32).ravel().tolist()
    return Lexicon(len(coefficients), hashes[kept].tolist(), unknown + known)


def _bag(words: Iterable[Any]) -> Bag:
    listed = list(words)
    return [(word, 1 / sqrt(len(listed))) for word in listed]


def _matrix(rows: Sequence[Bag]) -> Matrix:
    starts = np.cumsum([0, *map(len, rows)])
    columns = np.array([column for row in rows for column, _ in row], dtype=np.int64)
    values = np.array([value for row in rows for _, value in row])
    matrix = sparse.csr_array((values, columns, starts), shape=(len(rows), _HASHES))
    matrix.sum_duplicates()
    return matrix
