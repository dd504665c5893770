"""Which models are trained for a station, and on what."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from skyhouse.python_models.arrays import Mask
from skyhouse.python_models.learning.saved import Trainer
from skyhouse.python_models.sky import own_model, study
from skyhouse.python_models.sky.protocols import coldest_days, outer_folds
from skyhouse.python_models.sky.station import N_CLASSES, Fit, Station, Trial

Plan = Mapping[str, Any]
"""A row of `planning.SCHEMA`."""
_EVERY_MINUTE = np.array([True])


@dataclass(frozen=True)
class Options:
    """The `[sky_models]` settings."""

    seed: int
    training_minutes: int
    study_training_minutes: int
    study_inner_folds: str


class Experiments:
    """Holds the station in hand and at most one peer. Of the others it keeps only a small sample."""

    def __init__(self, read: Callable[[str], Mapping[str, np.ndarray]], trainer: Trainer, options: Options) -> None:
        self._trainer, self._options = trainer, options
        self._cached_station = lru_cache(maxsize=1)(lambda code: Station.of(code, read(code)))
        self._portable_samples: dict[str, own_model.Sample] = {}
        self._whole_study_samples: dict[str, study.Sample | None] = {}

    def run(self, experiment: str, plan: Plan) -> tuple[Station, Iterator[Fit]]:
        """The fits of one experiment. Asking again trains nothing, since the trainer keeps its results."""
        experiments = {"own": self._own, "pooled": self._pooled, "study": self._study, "study_transfer": self._transfer}
        station = self._cached_station(plan["station_code"])
        return station, experiments[experiment](station, plan)

    def _own(self, station: Station, plan: Plan) -> Iterator[Fit]:
        """`skyhouse` for each held-out period of the station."""
        if plan["protocol"]:
            yield from self._own_fits(station, _folds(station, plan["protocol"]))

    def _pooled(self, station: Station, plan: Plan) -> Iterator[Fit]:
        """`skyhouse` trained on the station's pool, which never includes the station itself."""
        if pool := plan["pool_stations"]:
            # A station with a model of its own needs only the score.
            minutes = np.flatnonzero(station.has_shortwave_label | (plan["protocol"] is None))
            yield self._transferred(station, Trial("leave_one_station_out", pool, minutes))

    def _study(self, station: Station, plan: Plan) -> Iterator[Fit]:
        """The study's models for the same held-out periods."""
        if plan["protocol"]:
            yield from self._study_fits(station, _folds(station, plan["protocol"]))

    def _transfer(self, station: Station, plan: Plan) -> Iterator[Fit]:
        """Every model on the station's coldest days, and trained at each other station."""
        if not plan["protocol"]:
            return
        is_cold = coldest_days(
            station.measured.time_utc, station.measured.air_temperature_k, station.has_shortwave_label
        )
        if len(np.unique(station.labels[station.has_shortwave_label & ~is_cold])) == N_CLASSES:
            cold = [Trial("coldest_days", [station.code], np.flatnonzero(is_cold))]
            yield from self._own_fits(station, cold)
            yield from self._study_fits(station, cold)
        for peer in plan["peer_stations"]:
            trial = Trial("cross_station", [peer], np.flatnonzero(station.has_shortwave_label))
            yield self._transferred(station, trial)
            if peer not in self._whole_study_samples:
                self._whole_study_samples[peer] = self._study_sample(self._cached_station(peer), _EVERY_MINUTE)
            if sample := self._whole_study_samples[peer]:
                yield from study.evaluate(sample, station, trial, self._trainer, relative=True)

    def _own_fits(self, station: Station, trials: list[Trial]) -> Iterator[Fit]:
        most, seed = self._options.training_minutes, self._options.seed
        jobs = [(own_model.Sample.of(station, _outside(station, trial), most), seed) for trial in trials]
        for trial, saved in zip(trials, self._trainer(own_model.train, jobs), strict=True):
            yield own_model.predict(saved, station, trial)

    def _transferred(self, station: Station, trial: Trial) -> Fit:
        samples = [self._portable_sample(code) for code in trial.train_stations]
        job = own_model.Sample.pooled(samples, self._options.training_minutes), self._options.seed
        [saved] = self._trainer(own_model.train, [job])
        return own_model.predict(saved, station, trial)

    def _study_fits(self, station: Station, trials: list[Trial]) -> Iterator[Fit]:
        for trial in trials:
            if sample := self._study_sample(station, _outside(station, trial)):
                yield from study.evaluate(sample, station, trial, self._trainer, relative=False)

    def _portable_sample(self, code: str) -> own_model.Sample:
        if code not in self._portable_samples:
            station, most = self._cached_station(code), self._options.training_minutes
            self._portable_samples[code] = own_model.Sample.of(station, _EVERY_MINUTE, most, portable=True)
        return self._portable_samples[code]

    def _study_sample(self, station: Station, is_allowed: Mask) -> study.Sample | None:
        options = self._options
        shuffled = options.study_inner_folds == "shuffled"
        return study.Sample.of(station, is_allowed, options.study_training_minutes, options.seed, shuffled=shuffled)


def _folds(station: Station, protocol: str) -> list[Trial]:
    folds = outer_folds(protocol, station.measured.time_utc)
    return [Trial(protocol, [station.code], np.flatnonzero(folds == fold), int(fold)) for fold in np.unique(folds)]


def _outside(station: Station, trial: Trial) -> Mask:
    is_outside = np.ones(len(station.labels), dtype=bool)
    is_outside[trial.minutes] = False
    return is_outside
