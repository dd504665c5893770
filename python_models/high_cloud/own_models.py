"""The `skyhouse` model, and the `calendar` baseline that knows only the hour and the season."""

from dataclasses import replace

import numpy as np

from skyhouse.python_models.high_cloud.cases import Cases, Fit, Split
from skyhouse.python_models.high_cloud.splits import has_both_classes
from skyhouse.python_models.learning.choosing import Candidates, choose
from skyhouse.python_models.learning.classifier import Classifier, Recipe, TrainingSet, train_classifier
from skyhouse.python_models.learning.folds import consecutive_folds, interleaved_folds
from skyhouse.python_models.learning.saved import Files, Trainer

_CALENDAR = ("hour_sine", "hour_cosine", "season_sine", "season_cosine")
_ALWAYS_USED = (
    *_CALENDAR,
    *("is_radiosonde", "high_saturation_pct", "peak_saturation_pct"),
    *(f"saturation_{km}_{km + 2}_km_pct" for km in (6, 8, 10, 12)),
)
# Each group stays only if inner folds of the training days are not better off without it.
_GROUPS = {
    "preceding hours": tuple(
        f"change_{hours}_h_{name}"
        for name in ("high_saturation_pct", "tropopause_height_m", "base_temperature_k")
        for hours in (3, 12, 24)
    ),
    "stability and shear": ("lapse_rate_k_km", "shear_m_s_km"),
    "wind": ("eastward_wind_m_s", "northward_wind_m_s", "veering_m2_s2_km"),
    "saturated layers": tuple(f"depth_above_{pct}_pct_m" for pct in (70, 90, 100)),
    "lower air": tuple(f"saturation_{km}_{km + 2}_km_pct" for km in (0, 2, 4)),
    "tropopause": ("tropopause_height_m", "tropopause_temperature_k", "base_temperature_k"),
    "light": ("cos_solar_zenith", "daylight", "moonlight"),
}
FEATURES = {"calendar": _CALENDAR, "skyhouse": _ALWAYS_USED + sum(_GROUPS.values(), ())}

_CANDIDATES = Candidates(_GROUPS, linear_penalties=(3.0, 10.0, 30.0, 100.0))
_CHOOSING_FOLDS = 4
_CALIBRATION_FOLDS, _CALIBRATION_BLOCK_DAYS = 3, 5
_TREES = {"max_depth": 4, "eta": 0.04, "min_child_weight": 5, "subsample": 0.7, "colsample_bynode": 0.3, "max_bin": 64}
_RECIPES = {"calendar": Recipe(linear_penalty=1.0), "skyhouse": Recipe(200, _TREES, linear_penalty=30.0)}


def fit_own_model(model: str, cases: Cases, splits: list[Split], seed: int, trainer: Trainer) -> list[Fit]:
    """Train `skyhouse` or `calendar` on each split that has enough of both classes."""
    inputs, labels = cases.inputs(FEATURES[model]), cases.is_present.astype(np.int64)
    recipe = replace(_RECIPES[model], seed=seed)
    splits = [split for split in splits if has_both_classes(cases.is_present[split.is_training])]
    jobs = []
    for rows in (split.is_training for split in splits):
        folds = interleaved_folds(cases.times[rows], _CALIBRATION_FOLDS, _CALIBRATION_BLOCK_DAYS)
        jobs.append(TrainingSet(FEATURES[model], inputs[rows], labels[rows], cases.times[rows], folds, recipe))
    train = choose_and_train if model == "skyhouse" else train_classifier
    fits = []
    for split, saved in zip(splits, trainer(train, jobs), strict=True):
        classifier = Classifier.from_files(saved.files)
        tested = cases.inputs(tuple(classifier.card["features"]))[split.is_tested]
        probabilities = classifier.probabilities(tested)[:, 1] if len(tested) else np.empty(0)
        parameters = {"features": classifier.card["features"], **classifier.card["recipe"]}
        fits.append(Fit(model, split, saved.key, parameters, probabilities))
    return fits


def choose_and_train(training: TrainingSet) -> Files:
    """Choose the feature groups and the penalty on inner folds, then train on all of `training`."""
    return train_classifier(choose(training, _CANDIDATES, consecutive_folds(training.times, _CHOOSING_FOLDS)))
