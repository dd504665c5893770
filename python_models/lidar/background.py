"""The part of a lidar's signal that is sky light and electronic offset rather than its own return."""

import numpy as np

from skyhouse.python_models.arrays import Floats

_MIN_GATES = 8
# How far real air departs from the standard atmosphere's shape.
_MODEL_TOLERANCE = 0.02


def background(power: Floats, clear_air_power: Floats) -> tuple[float, float]:
    """The constant part of the power and its standard error, from the far end of the record.

    A short record ends where the air still returns light, so that return is fitted along with the constant.
    A stretch that the fit does not describe holds a cloud, and a shorter one is tried.
    """
    for share in (4, 8, 16):
        gates = max(len(power) // share, _MIN_GATES)
        far, shape = power[-gates:], clear_air_power[-gates:]
        varying = shape - shape.mean()
        scale = varying @ far / (varying @ varying)
        misfit = np.std(far - scale * varying)
        scatter = np.std(np.diff(far, 2)) / np.sqrt(6)
        returned = scale * shape.mean()
        error = misfit * shape.mean() / np.sqrt(varying @ varying)
        if misfit <= max(1.5 * scatter, _MODEL_TOLERANCE * returned):
            return float(far.mean() - (returned > 3 * error) * returned), float(error)
    last = power[-len(power) // 4 :]
    return float(np.median(last)), float(np.subtract(*np.quantile(last, [0.5, 0.1])))
