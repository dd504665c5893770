"""A calibrated classifier for two or more classes, and its saved form."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from skyhouse.python_models.arrays import Floats, Ints, Mask, Times
from skyhouse.python_models.learning.logistic import Logistic, balancing_weights, fit_logistic, fit_temperature
from skyhouse.python_models.learning.saved import Files, library_versions

if TYPE_CHECKING:
    from xgboost import Booster


@dataclass(frozen=True)
class Recipe:
    """Boosted trees, logistic regression, or both with their log-odds averaged."""

    tree_rounds: int = 0
    tree_parameters: Mapping[str, Any] = field(default_factory=dict)  # XGBoost's own names
    linear_penalty: float | None = None
    # Weigh all classes alike. Calibration then only tempers the scores and restores the classes' real shares, so
    # the class with the highest probability over its share stays the one that was learnt.
    balance_classes: bool = False
    seed: int = 0


@dataclass(frozen=True)
class TrainingSet:
    """Rows of `inputs` (NaN where missing), with labels 0, 1, ... in which every class occurs."""

    features: tuple[str, ...]
    inputs: Floats
    labels: Ints
    times: Times
    calibration_folds: Ints
    recipe: Recipe


@dataclass(frozen=True)
class Scorer:
    """The uncalibrated part of a classifier."""

    trees: "Booster | None"
    linear: Logistic | None

    def log_odds(self, inputs: Floats) -> Floats:
        """Of each later class against the first, shape (rows, classes - 1)."""
        members = [self.linear.log_odds(inputs)] if self.linear else []
        if self.trees:
            margins = self.trees.inplace_predict(inputs, predict_type="margin")
            members.append(margins[:, None] if margins.ndim == 1 else margins[:, 1:] - margins[:, :1])
        return np.mean(members, axis=0)


@dataclass(frozen=True)
class Classifier:
    scorer: Scorer
    calibration: Logistic
    # Features and their ranges, training period, class counts, recipe and library versions.
    card: dict[str, Any]

    def probabilities(self, inputs: Floats) -> Floats:
        """Calibrated, shape (rows, classes). Columns of `inputs` are in the order of `card["features"]`."""
        return self.calibration.probabilities(self.scorer.log_odds(inputs))

    def outside_training_range(self, inputs: Floats) -> Mask:
        """Shape (rows, features): true for a value beyond any seen in training."""
        lowest, highest = (np.array(self.card[end], dtype=float) for end in ("lowest", "highest"))
        return ~np.isnan(inputs) & ~((inputs >= lowest) & (inputs <= highest))

    def to_files(self) -> Files:
        trees, linear = self.scorer.trees, self.scorer.linear
        numbers = {"calibration": asdict(self.calibration), "linear": asdict(linear) if linear else None}
        files = {"model.json": json.dumps(self.card | numbers, indent=1, allow_nan=False).encode()}
        return files | ({"trees.ubj": bytes(trees.save_raw("ubj"))} if trees else {})

    @classmethod
    def from_files(cls, files: Files) -> Self:
        from xgboost import Booster

        card = json.loads(files["model.json"])
        calibration, linear = card.pop("calibration"), card.pop("linear")
        trees = Booster(model_file=bytearray(files["trees.ubj"])) if "trees.ubj" in files else None
        return cls(Scorer(trees, Logistic(**linear) if linear else None), Logistic(**calibration), card)


def train_classifier(training: TrainingSet) -> Files:
    """Fit on all rows, and calibrate on scores that inner models gave to folds they had not seen."""
    inputs, labels, folds, recipe = training.inputs, training.labels, training.calibration_folds, training.recipe
    scorer = fit_scorer(inputs, labels, recipe)
    log_odds = np.empty((len(labels), labels.max()))
    for fold in np.unique(folds):
        held_out = folds == fold
        # A class confined to one inner fold leaves nothing to learn it from, so the full model stands in there.
        is_learnable = len(np.unique(labels[~held_out])) > labels.max()
        inner = fit_scorer(inputs[~held_out], labels[~held_out], recipe) if is_learnable else scorer
        log_odds[held_out] = inner.log_odds(inputs[held_out])
    calibration = (fit_temperature if recipe.balance_classes else fit_logistic)(log_odds, labels)
    return Classifier(scorer, calibration, _card(training)).to_files()


def fit_scorer(inputs: Floats, labels: Ints, recipe: Recipe) -> Scorer:
    import xgboost

    n_classes = labels.max() + 1
    weights = balancing_weights(labels) if recipe.balance_classes else None
    trees = linear = None
    if recipe.tree_rounds:
        task = (
            {"objective": "multi:softprob", "num_class": n_classes}
            if n_classes > 2
            else {"objective": "binary:logistic"}
        )
        rows = xgboost.DMatrix(inputs, labels, weight=weights, nthread=1)
        trees = xgboost.train({**task, "seed": recipe.seed, **recipe.tree_parameters}, rows, recipe.tree_rounds)
    if recipe.linear_penalty:
        linear = fit_logistic(inputs, labels, recipe.linear_penalty, weights)
    return Scorer(trees, linear)


def _card(training: TrainingSet) -> dict[str, Any]:
    known = np.ma.masked_invalid(training.inputs)
    return {
        "features": training.features,
        "lowest": known.min(axis=0).tolist(),
        "highest": known.max(axis=0).tolist(),
        "trained_from_utc": str(training.times.min().astype("datetime64[s]")),
        "trained_to_utc": str(training.times.max().astype("datetime64[s]")),
        "class_counts": np.bincount(training.labels).tolist(),
        "recipe": asdict(training.recipe),
        "libraries": library_versions(),
    }
