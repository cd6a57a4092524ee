"""Inference for boosted trees and for hashed linear models."""

from collections.abc import Iterable
from math import exp
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64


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
        features = self.features
        thresholds = self.thresholds
        leaves = self.leaves
        width = 1 << self.depth
        total = 0.0
        tree: i64 = 0
        while tree < len(leaves):
            node: i64 = 1
            while node < width:
                is_above = row[i64(features[tree + node])] > thresholds[tree + node]
                node = 2 * node + i64(is_above)
            total += leaves[tree + node - width]
            tree += width
        return total
