"""Inference for boosted trees and for hashed linear models."""

from collections.abc import Iterable
from math import exp
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

ABREAST: Final = 4  # the number of trees is a multiple of this


def probability(log_odds: float) -> float:
    return 1.0 / (1.0 + exp(-log_odds)) if log_odds > -30.0 else 0.0


@final
class Forest:
    """Complete binary trees of one depth, so that a walk has no branch to mispredict.

    Each tree has `2 ** depth` slots in every array. Node 1 is its root, node n has the children 2n
    and 2n + 1, and a row goes to the second if its feature is above the threshold.
    """

    def __init__(
        self,
        depth: i64,
        features: Iterable[i32],
        thresholds: Iterable[float],
        leaves: Iterable[float],
    ) -> None:
        self.depth: Final = depth
        self.features: Final = vec[i32](features)
        self.thresholds: Final = vec[float](thresholds)
        self.leaves: Final = vec[float](leaves)

    def score(self, row: vec[float]) -> float:
        """Walks four trees abreast, as each step waits for the memory that the last one chose."""
        features = self.features
        thresholds = self.thresholds
        leaves = self.leaves
        width = 1 << self.depth
        total = 0.0
        tree: i64 = 0
        while tree < len(leaves):
            b_tree = tree + width
            c_tree = b_tree + width
            d_tree = c_tree + width
            a: i64 = 1
            b: i64 = 1
            c: i64 = 1
            d: i64 = 1
            for _level in range(self.depth):  # compiled, a bare `_` would be boxed
                a = 2 * a + i64(row[i64(features[tree + a])] > thresholds[tree + a])
                b = 2 * b + i64(row[i64(features[b_tree + b])] > thresholds[b_tree + b])
                c = 2 * c + i64(row[i64(features[c_tree + c])] > thresholds[c_tree + c])
                d = 2 * d + i64(row[i64(features[d_tree + d])] > thresholds[d_tree + d])
            total += leaves[tree + a - width] + leaves[b_tree + b - width]
            total += leaves[c_tree + c - width] + leaves[d_tree + d - width]
            tree = d_tree + width
        return total
