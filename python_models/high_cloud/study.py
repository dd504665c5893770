"""The study's experiments: its seven models under three protocols, and its projection."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from importlib import metadata

import numpy as np
from numpy.typing import NDArray

from skyhouse.python_models.arrays import Times
from skyhouse.python_models.high_cloud import splits
from skyhouse.python_models.high_cloud.cases import Cases, Fit, Split
from skyhouse.python_models.high_cloud.own_models import fit_own_model
from skyhouse.python_models.high_cloud.paper_models import (
    GRIDS,
    OPTIONAL_LIBRARIES,
    Fold,
    Parameters,
    run_fold,
    standardiser,
)
from skyhouse.python_models.learning.saved import Files, Trainer

_MOST_PROJECTED = 4000


def installed_extras() -> dict[str, str]:
    """The version of each optional library that is there, by the name of what needs it."""
    versions = {}
    for model, library in OPTIONAL_LIBRARIES.items():
        with suppress(metadata.PackageNotFoundError):
            versions[model] = metadata.version(library)
    return versions


@dataclass(frozen=True)
class StudyOptions:
    """Described in the settings of the same names."""

    folds: int
    shuffled_folds: int
    repeats: int
    repeated_svm_cases: int
    seed: int


@dataclass(frozen=True)
class Study:
    cases: Cases
    profiles: NDArray[np.float32]
    """The study's 174 values for each case: six quantities at 29 heights."""
    options: StudyOptions
    trainer: Trainer

    def fits(self) -> Iterator[Fit]:
        options = self.options
        absent = OPTIONAL_LIBRARIES.keys() - installed_extras().keys()
        grids = {model: grid for model, grid in GRIDS.items() if model not in absent}
        untuned = {model: grid[0] for model, grid in grids.items()}
        # Untuned, because tuning has seen reports from inside these folds.
        yield from self._run(list(untuned.items()), splits.blocked(self.cases, options.folds))

        tuning, testing = splits.chronological(self.cases)
        tuned = untuned | self._tune(grids, tuning)
        yield from self._run(list(tuned.items()), [testing])
        both = splits.on_both_samples(self.cases, [testing])
        for model in ("calendar", "skyhouse"):
            yield from fit_own_model(model, self.cases, both, options.seed, self.trainer)

        shuffled = splits.repeated(self.cases, options.shuffled_folds, options.repeats, options.seed)
        tuned["paper_svm"] = {**tuned["paper_svm"], "max_cases": options.repeated_svm_cases}
        yield from self._run(list(tuned.items()), shuffled)
        yield from fit_own_model("calendar", self.cases, shuffled, options.seed, self.trainer)

    def projection(self) -> tuple[str, list[list[float]], Times]:
        """The store's key, UMAP coordinates and times of the filtered cases, thinned to what a plot can show."""
        rows = np.flatnonzero(self.cases.is_filtered)
        rows = rows[np.linspace(0, len(rows) - 1, min(len(rows), _MOST_PROJECTED)).astype(int)]
        [saved] = self.trainer(_project, [(self.profiles[rows], self.options.seed, installed_extras()["umap"])])
        return saved.key, json.loads(saved.files["coordinates.json"]), self.cases.times[rows]

    def _tune(self, grids: dict[str, list[Parameters]], tuning: Split) -> dict[str, Parameters]:
        from sklearn.metrics import roc_auc_score

        truth = self.cases.is_present[tuning.is_tested]
        if not splits.has_both_classes(truth):
            return {}
        trials = self._run([(model, parameters) for model, grid in grids.items() for parameters in grid], [tuning])
        worst_first = sorted(trials, key=lambda fit: roc_auc_score(truth, fit.probabilities))
        return {fit.model: fit.parameters for fit in worst_first}

    def _run(self, models: list[tuple[str, Parameters]], wanted: list[Split]) -> Iterator[Fit]:
        """The study trains on its filtered sample alone."""
        is_present, seed, versions = self.cases.is_present, self.options.seed, installed_extras()
        filtered = (split.filtered(self.cases) for split in wanted)
        usable = [s for s in filtered if s.is_tested.any() and splits.has_both_classes(is_present[s.is_training])]
        jobs = [
            Fold(self.profiles, is_present, split.is_training, split.is_tested, models, seed + split.fold, versions)
            for split in usable
        ]
        for split, saved in zip(usable, self.trainer(run_fold, jobs), strict=True):
            for (model, parameters), answer in zip(models, json.loads(saved.files["probabilities.json"]), strict=True):
                yield Fit(model, split, saved.key, parameters, np.array(answer))


def _project(job: tuple[NDArray[np.float32], int, str]) -> Files:
    """Without the labels, so that any separation of the classes is the atmosphere's own."""
    from umap import UMAP

    profiles, seed, _ = job
    coordinates = UMAP(random_state=seed, n_jobs=1, compatibility_layout=False).fit_transform(
        standardiser().fit_transform(profiles)
    )
    return {"coordinates.json": json.dumps(coordinates.tolist()).encode()}
