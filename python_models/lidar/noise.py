"""The noise of a profile, measured on the profile itself, since no format states it reliably."""

import numpy as np
from scipy.ndimage import median_filter, uniform_filter1d

from skyhouse.python_models.arrays import Floats

_SIGMAS_PER_MEDIAN_DEVIATION = 1.4826
_LOCAL_GATES = 65
_LOCAL_LAG = 2
_INDEPENDENT_LAG = 8
# Independent noise rarely gives a longer correlation by chance, and any true sharing of noise gives 3 or more.
_CHANCE_CORRELATION_GATES = 1.8
_MAX_CORRELATION_GATES = 12


def smooth(values: Floats, gates: int) -> Floats:
    return uniform_filter1d(values, gates, mode="reflect")


def correlation_gates(power: Floats) -> float:
    """Over how many gates the noise is shared, as it is in analog recorders and in instruments that smooth."""
    near, far = (_far_median(_roughness(power, lag)) for lag in (1, _INDEPENDENT_LAG))
    gates = (far / near) ** 2 if near else 1
    return min(gates, _MAX_CORRELATION_GATES) if gates > _CHANCE_CORRELATION_GATES else 1


def gate_noise(values: Floats, gain: Floats, correlation_gates: float) -> Floats:
    """The standard deviation of each value, where `gain` is the factor by which it exceeds the received power.

    Sky light makes the noise of the power the same at all ranges, and the return only adds to it. So the far
    range gives a floor for the local estimate, which by itself would often be too low by chance.
    """
    roughness = _roughness(values, _LOCAL_LAG) / gain
    local = median_filter(roughness, min(_LOCAL_GATES, len(values) // 4 * 2 + 1), mode="mirror")
    # Shared noise partly cancels in the differences.
    return np.maximum(local, _far_median(roughness)) * gain * np.sqrt(max(correlation_gates / _LOCAL_LAG, 1))


def _roughness(values: Floats, lag: int) -> Floats:
    """Second differences, which ignore a slope, scaled so that their median is the standard deviation."""
    differences = np.abs(values[: -2 * lag] - 2 * values[lag:-lag] + values[2 * lag :])
    padded = np.concatenate([differences[:lag], differences, differences[-lag:]])
    return padded * _SIGMAS_PER_MEDIAN_DEVIATION / np.sqrt(6)


def _far_median(values: Floats) -> float:
    far = np.sort(values[-len(values) // 3 :])
    return float(far[len(far) // 2])
