"""The noise of a profile, measured on the profile itself, since no format states it reliably."""

import numpy as np
from scipy.ndimage import median_filter, uniform_filter1d

from skyhouse.python_models.arrays import Floats

_SIGMAS_PER_MEDIAN_DEVIATION = 1.4826
_LOCAL_GATES = 65
# Neighbouring gates share noise in analog recorders and in ceilometers that smooth.
_INDEPENDENT_LAG = 2


def smooth(values: Floats, gates: int) -> Floats:
    return uniform_filter1d(values, gates, mode="reflect")


def gate_noise(values: Floats, gain: Floats) -> Floats:
    """The standard deviation of each value, where `gain` is the factor by which it exceeds the received power.

    Sky light makes the noise of the power the same at all ranges, and the return only adds to it. So the far
    range gives a floor for the local estimate, which by itself would often be too low by chance.
    """
    roughness = _roughness(values, _INDEPENDENT_LAG) / gain
    local = median_filter(roughness, min(_LOCAL_GATES, len(values) // 4 * 2 + 1), mode="mirror")
    return np.maximum(local, _far_median(roughness)) * gain


def noise_reduction(values: Floats, noise: Floats, gates: int) -> float:
    """What is left of the noise in a mean of so many gates: more than 1/sqrt(gates) where the noise is correlated."""
    measured = _far_median(_roughness(smooth(values, gates), gates + 1) / noise)
    return min(max(measured, gates**-0.5), 1)


def _roughness(values: Floats, lag: int) -> Floats:
    """Second differences, which ignore a slope, scaled so that their median is the standard deviation."""
    differences = np.abs(values[: -2 * lag] - 2 * values[lag:-lag] + values[2 * lag :])
    padded = np.concatenate([differences[:lag], differences, differences[-lag:]])
    return padded * _SIGMAS_PER_MEDIAN_DEVIATION / np.sqrt(6)


def _far_median(values: Floats) -> float:
    far = np.sort(values[-len(values) // 3 :])
    return float(far[len(far) // 2])
