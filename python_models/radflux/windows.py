"""Statistics over centred windows of minutes. They skip missing values and run across midnight."""

import numpy as np

from skyhouse.python_models.arrays import Floats, Mask


def window_sum(values: Floats | Mask, minutes: int) -> Floats:
    """Sum over an odd number of minutes, of values that are all present."""
    half = minutes // 2
    running = np.zeros(values.size + minutes)
    running[half + 1 : half + 1 + values.size] = values.ravel()
    np.cumsum(running, out=running)
    return (running[minutes:] - running[:-minutes]).reshape(values.shape)


def window_mean(values: Floats, minutes: int) -> Floats:
    """NaN where the centre is missing."""
    is_present = ~np.isnan(values)
    total = window_sum(np.where(is_present, values, 0), minutes)
    return np.where(is_present, total / np.maximum(window_sum(is_present, minutes), 1), np.nan)


def window_mean_and_sd(values: Floats, minutes: int, at_least: int = 1) -> tuple[Floats, Floats]:
    """Mean and population standard deviation; NaN where the centre is missing or too few values are present."""
    is_present = ~np.isnan(values)
    filled = np.where(is_present, values, 0)
    count = window_sum(is_present, minutes)
    count[~is_present | (count < at_least)] = np.nan
    mean = window_sum(filled, minutes) / count
    return mean, np.sqrt(np.maximum(window_sum(filled**2, minutes) / count - mean**2, 0))


def two_minute_change(values: Floats) -> Floats:
    """The absolute difference between the next minute and the previous one."""
    flat = values.ravel()
    return np.pad(np.abs(flat[2:] - flat[:-2]), 1, constant_values=np.nan).reshape(values.shape)
