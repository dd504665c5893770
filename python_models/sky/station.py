"""A station's minutes as the classifiers see them, and what a trained classifier says about them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from skyhouse.python_models.arrays import Floats, Ints, Mask, Times
from skyhouse.python_models.sky.features import DarkMeasurements, Features, dark_features
from skyhouse.python_models.sky.protocols import can_be_scored

# A label is 0 for clear, 1 for cloudy, 2 for overcast, or -1 for none.
N_CLASSES = 3
STUDY_FEATURES = ("lwd_w_m2", "air_temperature_k", "relative_humidity_pct", "vapour_ratio_hpa_k", "solar_zenith_deg")
SLOWEST_THERMOMETER_MINUTES = 10


@dataclass(frozen=True)
class Station:
    code: str
    measured: DarkMeasurements
    study_columns: list[Floats]
    """As named in STUDY_FEATURES, NaN where humidity is missing."""
    labels: Ints
    """From shortwave where it exists, else from longwave."""
    has_shortwave_label: Mask
    is_carried: Mask
    """True between the readings of a slow thermometer, where `measured` repeats the minute of the last one."""

    @classmethod
    def of(cls, code: str, columns: Mapping[str, np.ndarray]) -> Self:
        """From minutes with LWD, in time order. Those with no temperature to go by are left out."""
        rows, readings = _rows_and_readings(columns["time_utc"], ~np.isnan(columns["air_temperature_k"]))
        values = {column.name: columns[column.name][readings] for column in fields(DarkMeasurements)}
        measured = DarkMeasurements(**values | {"time_utc": columns["time_utc"][rows]})
        # The study's inputs share memory with `measured`, and `has_study_inputs` leaves out the carried minutes.
        study_columns = [values[name] if name in values else columns[name][rows] for name in STUDY_FEATURES]
        labels, has_shortwave_label = columns["label"][rows], columns["has_shortwave_label"][rows]
        return cls(code, measured, study_columns, labels, has_shortwave_label, rows != readings)

    def study_inputs(self, minutes: Ints | Mask) -> Floats:
        return np.column_stack([column[minutes] for column in self.study_columns])

    @cached_property
    def has_study_inputs(self) -> Mask:
        return ~(self.is_carried | np.isnan(sum(self.study_columns)))

    @cached_property
    def features(self) -> Features:
        if not self.is_carried.any():
            return dark_features(self.measured)
        is_read = ~self.is_carried
        read = dark_features(DarkMeasurements(*(values[is_read] for values in vars(self.measured).values())))
        return replace(read, step_of_minute=read.step_of_minute[np.cumsum(is_read) - 1])


def _rows_and_readings(times: Times, has_temperature: Mask) -> tuple[Ints, Ints]:
    """The rows that can be classified, and for each the row of its temperature reading.

    Some stations log LWD every minute and the weather every five or ten. On a day when most minutes lack a
    temperature, a reading therefore stands until the next is due.
    """
    day = (times.astype("datetime64[D]") - times[0].astype("datetime64[D]")).astype(np.int32)
    is_slow_day = 2 * np.bincount(day, has_temperature) < np.bincount(day)
    last = np.maximum.accumulate(np.where(has_temperature, np.arange(len(times)), 0))
    is_recent = (times - times[last] < np.timedelta64(SLOWEST_THERMOMETER_MINUTES, "m")) & (day[last] == day)
    rows = np.flatnonzero(has_temperature | (is_slow_day[day] & has_temperature[last] & is_recent))
    return rows, last[rows]


@dataclass(frozen=True)
class Trial:
    """What a model is tried on: `minutes` are rows of the station whose labels it has not seen."""

    protocol: str
    train_stations: list[str]
    minutes: Ints
    fold: int | None = None


@dataclass(frozen=True)
class Fit:
    """A trained model's predictions for the minutes of its trial."""

    model: str
    normalization: str
    trial: Trial
    model_key: str
    card: dict[str, Any]
    classes: Ints
    is_extrapolated: Mask
    probabilities: Floats | None = None
    grid_scores: list[dict[str, Any]] = field(default_factory=list)

    def confusion(self, station: Station) -> Ints | None:
        """Counts of minutes by shortwave label (rows) and predicted class (columns), if there are enough to score."""
        is_scored = station.has_shortwave_label[self.trial.minutes]
        if not can_be_scored(self.trial.protocol, station.measured.time_utc[self.trial.minutes[is_scored]]):
            return None
        pairs = station.labels[self.trial.minutes][is_scored] * N_CLASSES + self.classes[is_scored]
        return np.bincount(pairs, minlength=N_CLASSES**2).reshape(N_CLASSES, N_CLASSES)
