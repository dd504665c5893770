"""The bipolar study's method: sample minutes, scale them, search a grid by five-fold balanced accuracy, refit."""

import io
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, Self

import numpy as np

from skyhouse.python_models.arrays import Floats, Ints, Mask, Times
from skyhouse.python_models.learning.folds import interleaved_folds
from skyhouse.python_models.learning.saved import Files, Trainer, library_versions
from skyhouse.python_models.sky.station import STUDY_FEATURES, Fit, Station, Trial
from skyhouse.python_models.sky.study_grids import GRIDS, Candidate, Split, try_candidates

# Selective relative normalisation scales these by the test station's own extremes.
IS_RELATIVE = np.isin(STUDY_FEATURES, ("lwd_w_m2", "air_temperature_k", "vapour_ratio_hpa_k"))
INNER_FOLDS = 5
FEWEST_MINUTES = 200
# To train on in an inner fold, even where one day holds nearly the whole sample.
FEWEST_INNER_MINUTES = 50


@dataclass(frozen=True)
class Sample:
    """Training minutes, with inputs scaled to 0-1 by their own extremes."""

    inputs: Floats
    labels: Ints
    times: Times
    lowest: Floats
    highest: Floats
    inner_folds: Ints
    seed: int

    @classmethod
    def of(cls, station: Station, is_allowed: Mask, most: int, seed: int, *, shuffled: bool) -> Self | None:
        """None where too few minutes have a label and all five features."""
        minutes = np.flatnonzero(is_allowed & station.has_study_inputs & (station.labels >= 0))
        rng = np.random.default_rng(seed)
        minutes = np.sort(rng.choice(minutes, min(most, len(minutes)), replace=False))
        inputs, times = station.study_inputs(minutes), station.measured.time_utc[minutes]
        folds = rng.permutation(len(minutes)) % INNER_FOLDS if shuffled else interleaved_folds(times, INNER_FOLDS)
        sizes = np.bincount(folds, minlength=INNER_FOLDS)
        if len(minutes) < FEWEST_MINUTES or not sizes.all() or len(minutes) - sizes.max() < FEWEST_INNER_MINUTES:
            return None
        lowest, highest = inputs.min(axis=0), inputs.max(axis=0)
        return cls(_scaled(inputs, lowest, highest), station.labels[minutes], times, lowest, highest, folds, seed)

    def split(self, fold: int) -> Split:
        is_test = self.inner_folds == fold
        return Split(self.inputs[~is_test], self.labels[~is_test], self.inputs[is_test], self.seed)


@dataclass(frozen=True)
class Choice:
    """The outcome of one model's grid search."""

    model: str
    candidate: Candidate
    grid_scores: list[dict[str, Any]]


def search(sample: Sample, trainer: Trainer) -> list[Choice]:
    """The best candidate of each model. Each inner fold is a job of its own, so that they spread over the cores."""
    jobs = [(model, sample, fold) for model in GRIDS for fold in range(INNER_FOLDS)]
    results = iter(trainer(score_grid, jobs))
    choices = []
    for model, grid in GRIDS.items():
        saved = [next(results) for _ in range(INNER_FOLDS)]
        scores = np.array([json.loads(entry.files["scores.json"]) for entry in saved])
        rows = [
            {
                "hyperparameters": json.dumps(candidate, separators=(",", ":")),
                "inner_fold": fold,
                "balanced_accuracy": scores[fold, column],
                "model_key": saved[fold].key,
            }
            for (column, candidate), fold in product(enumerate(grid), range(INNER_FOLDS))
        ]
        choices.append(Choice(model, grid[scores.mean(axis=0).argmax()], rows))
    return choices


def score_grid(job: tuple[str, Sample, int]) -> Files:
    from sklearn.metrics import recall_score

    model, sample, fold = job
    truth = sample.labels[sample.inner_folds == fold]
    scores = [
        recall_score(truth, outcome.classes, labels=np.unique(truth), average="macro")
        for outcome in try_candidates(model, GRIDS[model], sample.split(fold))
    ]
    return {"scores.json": json.dumps(scores).encode()}


def evaluate(sample: Sample, station: Station, trial: Trial, trainer: Trainer, *, relative: bool) -> Iterator[Fit]:
    """Each model's best candidate on the trial's complete minutes, under absolute and optionally relative scaling."""
    trial = replace(trial, minutes=trial.minutes[station.has_study_inputs[trial.minutes]])
    if not len(trial.minutes):
        return
    inputs = station.study_inputs(trial.minutes)
    scaled = {"absolute": _scaled(inputs, sample.lowest, sample.highest)}
    if relative:
        own = station.study_inputs(station.has_study_inputs)
        scaled["relative"] = np.where(
            IS_RELATIVE, _scaled(inputs, own.min(axis=0), own.max(axis=0)), scaled["absolute"]
        )
    choices, test_inputs = search(sample, trainer), np.concatenate(list(scaled.values()))
    jobs = [(choice.model, choice.candidate, sample, test_inputs) for choice in choices]
    for choice, (key, files) in zip(choices, trainer(refit_and_predict, jobs), strict=True):
        card = json.loads(files["model.json"])
        predicted: Sequence[Ints] = np.split(np.load(io.BytesIO(files["classes.npz"]))["classes"], len(scaled))
        for (normalization, values), classes in zip(scaled.items(), predicted, strict=True):
            is_extrapolated = np.asarray(((values < 0) | (values > 1)).any(axis=1))
            yield Fit(choice.model, normalization, trial, key, card, classes, is_extrapolated, None, choice.grid_scores)


def refit_and_predict(job: tuple[str, Candidate, Sample, Floats]) -> Files:
    """The predictions are saved in place of the model: a forest of unlimited depth is hundreds of megabytes."""
    model, candidate, sample, test_inputs = job
    [outcome] = try_candidates(model, [candidate], Split(sample.inputs, sample.labels, test_inputs, sample.seed))
    card = {
        "features": STUDY_FEATURES,
        "lowest": sample.lowest.tolist(),
        "highest": sample.highest.tolist(),
        "trained_from_utc": str(sample.times[0].astype("datetime64[s]")),
        "trained_to_utc": str(sample.times[-1].astype("datetime64[s]")),
        "class_counts": np.bincount(sample.labels).tolist(),
        "recipe": candidate,
        "seed": sample.seed,
        "importances": None if outcome.importances is None else outcome.importances.tolist(),
        "libraries": library_versions(),
    }
    classes = io.BytesIO()
    np.savez_compressed(classes, classes=outcome.classes.astype(np.int8))
    return {"model.json": json.dumps(card, indent=1).encode(), "classes.npz": classes.getvalue()}


def _scaled(inputs: Floats, lowest: Floats, highest: Floats) -> Floats:
    return ((inputs - lowest) / np.where(highest > lowest, highest - lowest, 1)).astype(np.float32)
