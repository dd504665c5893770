"""The part of a lidar's signal that is sky light and electronic offset rather than its own return."""

from typing import NamedTuple

import numpy as np

from skyhouse.python_models.arrays import Floats

_MIN_GATES = 8
# How far real air departs from the standard atmosphere: in shape within a stretch, and in the return fitted there.
_SHAPE_TOLERANCE = 0.02
_RETURN_TOLERANCE = 0.1


class _Fit(NamedTuple):
    constant: float
    error: float
    returned: float


def background(power: Floats, clear_air_power: Floats) -> tuple[float, float]:
    """The constant part of the power and its standard error, from the far end of the record.

    A short record ends where the air still returns light, so that return is fitted along with the constant.
    Where cloud fills the far end, clear air below it serves instead, if that promises a smaller error.
    """
    size = len(power)
    for share in (4, 8, 16):
        if fit := _fit_clear_air(power, clear_air_power, size // share, size):
            return fit.constant, fit.error
    low, median = np.quantile(power[-size // 4 :], [0.1, 0.5])
    estimates = [(float(median), float(median - low))]
    for sixteenths in range(15, 7, -1):
        if fit := _fit_clear_air(power, clear_air_power, size // 5, size * sixteenths // 16):
            estimates.append((fit.constant, float(np.hypot(fit.error, _RETURN_TOLERANCE * fit.returned))))
    return min(estimates, key=lambda estimate: estimate[1])


def _fit_clear_air(power: Floats, clear_air_power: Floats, gates: int, stop: int) -> _Fit | None:
    """A constant plus the air's return, over the gates before `stop`. None if they hold cloud."""
    start = stop - max(gates, _MIN_GATES)
    far, shape = power[start:stop], clear_air_power[start:stop]
    varying = shape - shape.mean()
    scale = varying @ far / (varying @ varying)
    misfit = np.std(far - scale * varying)
    scatter = np.std(np.diff(far, 2)) / np.sqrt(6)
    returned = scale * shape.mean()
    error = misfit * shape.mean() / np.sqrt(varying @ varying)
    if misfit > max(1.5 * scatter, _SHAPE_TOLERANCE * returned):
        return None
    if returned <= 3 * error:
        return _Fit(float(far.mean()), float(error), 0)
    # The fading return from within a deep cloud fits too, but would have the air below return far more than it does.
    constant, lower = far.mean() - returned, slice(start // 2, start)
    least_expected = (returned - 3 * error) / shape.mean() * clear_air_power[lower] / 2
    if np.mean(power[lower] - constant < least_expected - 3 * scatter) > 0.1:
        return None
    return _Fit(float(constant), float(error), float(returned))
