"""A station's minutes as the classifiers see them, and what a trained classifier says about them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, Self

import numpy as np

from skyhouse.python_models.arrays import Floats, Ints, Mask
from skyhouse.python_models.sky.features import DarkMeasurements, Features, dark_features

# A label is 0 for clear, 1 for cloudy, 2 for overcast, or -1 for none.
N_CLASSES = 3
STUDY_FEATURES = ("lwd_w_m2", "air_temperature_k", "relative_humidity_pct", "vapour_ratio_hpa_k", "solar_zenith_deg")


@dataclass(frozen=True)
class Station:
    code: str
    measured: DarkMeasurements
    study_columns: list[Floats]
    """As named in STUDY_FEATURES, NaN where humidity is missing."""
    labels: Ints
    """From shortwave where it exists, else from longwave."""
    has_shortwave_label: Mask

    @classmethod
    def of(cls, code: str, columns: Mapping[str, np.ndarray]) -> Self:
        measured = DarkMeasurements(*(columns[column.name] for column in fields(DarkMeasurements)))
        study_columns = [columns[name] for name in STUDY_FEATURES]
        return cls(code, measured, study_columns, columns["label"], columns["has_shortwave_label"])

    @cached_property
    def study_inputs(self) -> Floats:
        return np.column_stack(self.study_columns)

    @cached_property
    def features(self) -> Features:
        return dark_features(self.measured)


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

    def confusion(self, station: Station) -> Ints:
        """Counts of minutes by shortwave label (rows) and predicted class (columns)."""
        is_scored = station.has_shortwave_label[self.trial.minutes]
        pairs = station.labels[self.trial.minutes][is_scored] * N_CLASSES + self.classes[is_scored]
        return np.bincount(pairs, minlength=N_CLASSES**2).reshape(N_CLASSES, N_CLASSES)
