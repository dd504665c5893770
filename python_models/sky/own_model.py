"""The `skyhouse` classifier: shallow boosted trees and a logistic regression, averaged and calibrated."""

import json
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple, Self

import numpy as np

from skyhouse.python_models.arrays import Floats, Ints, Mask, Times
from skyhouse.python_models.learning.choosing import Candidates, choose
from skyhouse.python_models.learning.classifier import Classifier, Recipe, TrainingSet, train_classifier
from skyhouse.python_models.learning.folds import interleaved_folds
from skyhouse.python_models.learning.saved import Files, Saved
from skyhouse.python_models.sky.features import LEVEL, SITE_BOUND, Features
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
)
INNER_FOLDS, INNER_BLOCK_DAYS = 2, 5
CHOOSING_ROWS = 4000
# Closer minutes are near copies, which cost time and teach nothing.
SAMPLE_SPACING_MINUTES = 10
# Predicting takes over a kilobyte a step, and decades have millions of steps.
BATCH_STEPS = 50_000
RANGE_CHECKED = ("lwd_w_m2", "air_temperature_k", "relative_humidity_pct")


class Rows(NamedTuple):
    """Labelled minutes, with the measurements named in RANGE_CHECKED."""

    inputs: Floats
    measured: Floats
    labels: Ints
    times: Times
    inner_folds: Ints


class Sample(NamedTuple):
    """What a model learns from. The groups name the columns of the inputs, in order."""

    feature_groups: dict[str, tuple[str, ...]]
    rows: Rows

    @classmethod
    def of(cls, station: Station, is_allowed: Mask, most: int, *, portable: bool = False) -> Self:
        """Shortwave labels only: longwave ones would teach the model RADFLUX's guess from the same inputs."""
        minutes = np.flatnonzero(is_allowed & station.has_shortwave_label)
        spacing = round(SAMPLE_SPACING_MINUTES / _usual_step_minutes(station.measured.time_utc[minutes]))
        minutes = minutes[_thinned(station.labels[minutes], most, spacing)]
        groups = {
            group: tuple(name for name in names if not (portable and name.startswith(SITE_BOUND)))
            for group, names in station.features.groups.items()
        }
        inputs = station.features.select(chain(*groups.values()), station.features.step_of_minute[minutes])
        times = station.measured.time_utc[minutes]
        folds = interleaved_folds(times, INNER_FOLDS, INNER_BLOCK_DAYS)
        return cls(groups, Rows(inputs, _range_checked(station, minutes), station.labels[minutes], times, folds))

    @classmethod
    def pooled(cls, samples: Sequence[Self], most: int) -> Self:
        """No station gets more than an equal share, so that one long record cannot drown the others."""
        shares = []
        for number, (_, rows) in enumerate(samples):
            if len(samples) >= INNER_FOLDS:
                # The model is meant for a station that it has not seen, so it is chosen and calibrated on such.
                rows = rows._replace(inner_folds=np.full(len(rows.labels), number % INNER_FOLDS))
            kept = _thinned(rows.labels, most // len(samples))
            shares.append([part[kept] for part in rows])
        return cls(samples[0].feature_groups, Rows(*map(np.concatenate, zip(*shares, strict=True))))


def train(job: tuple[Sample, int]) -> Files:
    """From a sample and a seed. Features and penalty are chosen on the sample's inner folds."""
    (groups, rows), seed = job
    features, recipe = tuple(chain(*groups.values())), replace(RECIPE, seed=seed)
    candidates = Candidates(
        {group: names for group, names in groups.items() if group != LEVEL},
        linear_penalties=(30, 100, 300, 1000),
        standard_errors=2,
        row_stride=-(-len(rows.labels) // CHOOSING_ROWS),
    )
    training = TrainingSet(features, rows.inputs, rows.labels, rows.times, rows.inner_folds, recipe)
    training = choose(training, candidates, rows.inner_folds)
    known = np.ma.masked_invalid(rows.measured)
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
