"""Boosted trees: fitted by LightGBM, and laid out for streamx's own inference."""

from dataclasses import dataclass
from typing import Any

import lightgbm
import numpy as np

from bench.training.examples import Floats
from streamx.selection.learned.forest import ABREAST, Forest


@dataclass(frozen=True, slots=True)
class Recipe:
    trees: int
    depth: int
    learning_rate: float
    least_weight: float  # of a leaf, as a sum of hessians; a page's rows weigh about 1 in all
    feature_share: float = 0.4
    objective: str = "cross_entropy"


def fit_forest(rows: Floats, labels: Floats, weights: Floats, recipe: Recipe, seed: int) -> Forest:
    settings = {
        "objective": recipe.objective,
        "learning_rate": recipe.learning_rate,
        "max_depth": recipe.depth,
        "num_leaves": 2**recipe.depth,
        "min_sum_hessian_in_leaf": recipe.least_weight,
        "lambda_l2": 4 * recipe.least_weight,
        "feature_fraction": recipe.feature_share,
        "max_bin": 63,
        "use_missing": False,
        "seed": seed,
        "deterministic": True,
        "force_col_wise": True,
        "num_threads": 1,
        "verbose": -1,
    }
    data = lightgbm.Dataset(rows, labels, weight=weights)
    booster = lightgbm.train(settings, data, recipe.trees)
    return _lay_out(booster.dump_model()["tree_info"], recipe.depth)


def _lay_out(trees: list[dict[str, Any]], depth: int) -> Forest:
    """A leaf above the last level becomes a subtree that has its value everywhere."""
    width = 2**depth
    count = len(trees) + -len(trees) % ABREAST
    features = np.zeros((count, width), dtype=np.int32)
    thresholds = np.zeros((count, width), dtype=np.float32)
    leaves = np.zeros((count, width), dtype=np.float32)
    for number, tree in enumerate(trees):
        pending = [(1, tree["tree_structure"])]
        while pending:
            slot, node = pending.pop()
            if slot >= width:
                leaves[number, slot - width] = node["leaf_value"]
                continue
            features[number, slot] = node.get("split_feature", 0)
            thresholds[number, slot] = node.get("threshold", 0)
            pending.append((2 * slot, node.get("left_child", node)))
            pending.append((2 * slot + 1, node.get("right_child", node)))
    return Forest(depth, *(each.ravel().tolist() for each in (features, thresholds, leaves)))
