"""The bipolar study's three classifiers and their grids (doi:10.3390/cli13070147, section 2.3).

Every candidate predicts what scikit-learn's or XGBoost's own estimator would, but candidates share their work: the
first 50 trees of 100 are the 50-tree model, and one search for 10 neighbours also finds the nearest 3 and 5.
"""

from collections.abc import Iterator
from itertools import groupby, islice
from typing import Any, NamedTuple

import numpy as np

from skyhouse.python_models.arrays import Floats, Ints
from skyhouse.python_models.sky.station import N_CLASSES

Candidate = dict[str, Any]

# In GridSearchCV's order, since the first of equal scores wins. A depth of None is unlimited.
_TREE_GRID = [{"max_depth": depth, "n_estimators": count} for depth in (3, 5, None) for count in (5, 10, 50, 100)]
GRIDS: dict[str, list[Candidate]] = {
    "paper_knn": [{"n_neighbors": k, "weights": weights} for k in (3, 5, 10) for weights in ("uniform", "distance")],
    "paper_random_forest": _TREE_GRID,
    "paper_xgboost": _TREE_GRID,
}


class Split(NamedTuple):
    inputs: Floats
    labels: Ints
    test_inputs: Floats
    seed: int


class Outcome(NamedTuple):
    """A candidate's classes for the test inputs, and the importance of each feature if it is made of trees."""

    classes: Ints
    importances: Floats | None


def try_candidates(model: str, candidates: list[Candidate], split: Split) -> Iterator[Outcome]:
    """One outcome for each candidate, which must come in the order of the model's grid."""
    if model == "paper_knn":
        yield from _neighbours(candidates, split)
        return
    grow = _forest if model == "paper_random_forest" else _boosted_trees
    for depth, alike in groupby(candidates, lambda candidate: candidate["max_depth"]):
        yield from grow(depth, [candidate["n_estimators"] for candidate in alike], split)


def _neighbours(candidates: list[Candidate], split: Split) -> Iterator[Outcome]:
    from scipy.spatial import KDTree

    distances, rows = KDTree(split.inputs).query(split.test_inputs, k=candidates[-1]["n_neighbors"])
    labels = split.labels.astype(np.int8)[rows]
    for candidate in candidates:
        k = candidate["n_neighbors"]
        # An exact match outvotes every other neighbour.
        weights = 1 / np.maximum(distances[:, :k], 1e-100) if candidate["weights"] == "distance" else 1
        votes = [((labels[:, :k] == label) * weights).sum(axis=1) for label in range(N_CLASSES)]
        yield Outcome(np.argmax(votes, axis=0), None)


def _forest(depth: int | None, counts: list[int], split: Split) -> Iterator[Outcome]:
    from skyhouse.python_models.sky.forest import grow_forest

    forest = grow_forest(split.inputs, split.labels, split.test_inputs, depth, split.seed)
    for count, (votes, importances) in enumerate(islice(forest, max(counts)), start=1):
        if count in counts:
            yield Outcome(votes.argmax(axis=1), importances / (importances.sum() or 1))


def _boosted_trees(depth: int | None, counts: list[int], split: Split) -> Iterator[Outcome]:
    import xgboost

    # XGBoost spells "unlimited" as 0, and would take None for its default of 6.
    parameters = {"objective": "multi:softprob", "num_class": N_CLASSES, "max_depth": depth or 0, "nthread": 1}
    training = xgboost.QuantileDMatrix(split.inputs, split.labels, nthread=1)
    trees = xgboost.train(parameters | {"seed": split.seed}, training, max(counts))
    gain = trees.get_score(importance_type="gain")
    importances = np.array([gain.get(f"f{column}", 0) for column in range(split.inputs.shape[1])])
    for count in counts:
        probabilities = trees.inplace_predict(split.test_inputs, iteration_range=(0, count))
        yield Outcome(probabilities.argmax(axis=1), importances / (importances.sum() or 1))
