"""What the high-cloud models are given, and what they give back."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from skyhouse.python_models.arrays import Floats, Mask, Times


@dataclass(frozen=True)
class Cases:
    """One site's profiles in time order, with or without a report. Lidar soundings have no place here."""

    times: Times
    features: Mapping[str, np.ndarray]
    is_observed: Mask
    is_present: Mask
    is_filtered: Mask

    def inputs(self, names: tuple[str, ...]) -> Floats:
        return np.column_stack([self.features[name] for name in names]).astype(np.float64)


@dataclass(frozen=True)
class Split:
    """The cases that a model may learn from, and those that it is asked about."""

    protocol: str
    fold: int
    is_training: Mask
    is_tested: Mask
    training_sample: str = "all"

    def filtered(self, cases: Cases) -> "Split":
        """The same, learning only from the cases that the study keeps."""
        return replace(self, is_training=self.is_training & cases.is_filtered, training_sample="filtered")


@dataclass(frozen=True)
class Fit:
    """One trained model's answers for the tested cases of a split."""

    model: str
    split: Split
    model_key: str
    parameters: Mapping[str, Any]
    probabilities: Floats
