"""The `skyhouse` classifier: shallow boosted trees and a logistic regression, averaged and calibrated."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np

from skyhouse.python_models.arrays import Floats, Ints, Mask, Times
from skyhouse.python_models.learning.classifier import Classifier, Recipe, TrainingSet, train_classifier
from skyhouse.python_models.learning.saved import Files, Saved
from skyhouse.python_models.sky.features import SITE_BOUND, Features
from skyhouse.python_models.sky.station import N_CLASSES, Fit, Station, Trial

RECIPE = Recipe(
    tree_rounds=60,
    tree_parameters={
        "max_depth": 4,
        "eta": 0.1,
        "subsample": 0.5,
        "colsample_bynode": 0.2,
        "min_child_weight": 20,
        "max_bin": 64,
        "nthread": 1,
    },
    linear_penalty=100,
    balance_classes=True,
    calibration_folds=2,
)
# Closer minutes are near copies, which cost time and teach nothing.
SAMPLE_SPACING_MINUTES = 10
# Predicting takes over a kilobyte a step, and decades have millions of steps.
BATCH_STEPS = 50_000
RANGE_CHECKED = ("lwd_w_m2", "air_temperature_k", "relative_humidity_pct")


class Sample(NamedTuple):
    """Labelled minutes to learn from, with the measurements named in RANGE_CHECKED."""

    features: tuple[str, ...]
    inputs: Floats
    measured: Floats
    labels: Ints
    times: Times

    @classmethod
    def of(cls, station: Station, is_allowed: Mask, most: int, *, portable: bool = False) -> Self:
        """Shortwave labels only: longwave ones would teach the model RADFLUX's guess from the same inputs."""
        minutes = np.flatnonzero(is_allowed & station.has_shortwave_label)
        spacing = round(SAMPLE_SPACING_MINUTES / _usual_step_minutes(station.measured.time_utc[minutes]))
        minutes = minutes[_thinned(station.labels[minutes], most, spacing)]
        names = tuple(name for name in station.features.columns if not (portable and name.startswith(SITE_BOUND)))
        inputs = station.features.select(names, station.features.step_of_minute[minutes])
        times = station.measured.time_utc[minutes]
        return cls(names, inputs, _range_checked(station, minutes), station.labels[minutes], times)

    @classmethod
    def pooled(cls, samples: Sequence[Self], most: int) -> Self:
        """No station gets more than an equal share, so that one long record cannot drown the others."""
        shares = [[part[_thinned(sample.labels, most // len(samples))] for part in sample[1:]] for sample in samples]
        return cls(samples[0].features, *map(np.concatenate, zip(*shares, strict=True)))


def train(job: tuple[Sample, int]) -> Files:
    """From a sample and a seed."""
    sample, seed = job
    training = TrainingSet(sample.features, sample.inputs, sample.labels, sample.times, replace(RECIPE, seed=seed))
    known = np.ma.masked_invalid(sample.measured)
    ranges = {"columns": RANGE_CHECKED, "lowest": known.min(axis=0).tolist(), "highest": known.max(axis=0).tolist()}
    return train_classifier(training) | {"measured_range.json": json.dumps(ranges).encode()}


def predict(saved: Saved, station: Station, trial: Trial) -> Fit:
    model = Classifier.from_files(saved.files)
    steps, step_of_minute = np.unique(station.features.step_of_minute[trial.minutes], return_inverse=True)
    batches = [_judge(model, station.features, batch) for batch in np.array_split(steps, len(steps) // BATCH_STEPS + 1)]
    probabilities, is_strange = map(np.concatenate, zip(*batches, strict=True))
    # Dividing by how common each class was in training maximises balanced accuracy, not the share of hits.
    classes = (probabilities / model.card["class_counts"]).argmax(axis=1)

    ranges, measured = json.loads(saved.files["measured_range.json"]), _range_checked(station, trial.minutes)
    is_unseen = (measured < np.array(ranges["lowest"], float)) | (measured > np.array(ranges["highest"], float))
    is_extrapolated = is_strange[step_of_minute] | is_unseen.any(axis=1)
    return Fit(
        "skyhouse",
        "none",
        trial,
        saved.key,
        model.card,
        classes[step_of_minute],
        is_extrapolated,
        probabilities[step_of_minute],
    )


def _judge(model: Classifier, features: Features, steps: Ints) -> tuple[Floats, Mask]:
    """Each step's probabilities, and whether a feature lies outside its range in training."""
    inputs = features.select(model.card["features"], steps)
    # Clipped, because the linear half would follow a strange value without limit.
    probabilities = model.probabilities(np.clip(inputs, model.card["lowest"], model.card["highest"]))
    return probabilities, np.asarray(model.outside_training_range(inputs).any(axis=1))


def _thinned(labels: Ints, most: int, spacing: int = 1) -> Ints:
    """Every so many rows of each class, so that none is lost."""
    stride = max(spacing, -(-len(labels) // most))
    return np.sort(np.concatenate([np.flatnonzero(labels == label)[::stride] for label in range(N_CLASSES)]))


def _usual_step_minutes(times: Times) -> float:
    return float(np.median(np.diff(times) / np.timedelta64(1, "m")))


def _range_checked(station: Station, minutes: Ints) -> Floats:
    return np.column_stack([getattr(station.measured, name)[minutes] for name in RANGE_CHECKED])
