"""The shortwave that the ground would reflect under a clear sky."""

import numpy as np

from skyhouse.python_models.arrays import Floats
from skyhouse.python_models.radflux.fitting import interpolate_fits, row_mean
from skyhouse.python_models.radflux.local_days import MINUTE_OF_DAY, LocalDays
from skyhouse.python_models.radflux.shortwave import Shortwave

IS_FORENOON, IS_AFTERNOON = MINUTE_OF_DAY < 11 * 60, MINUTE_OF_DAY >= 13 * 60


def clear_swu_w_m2(days: LocalDays, measured: Shortwave, clear: Shortwave, reach_days: float) -> tuple[Floats, Floats]:
    """The flux, and each day's noon albedo. Albedo under a direct sun rises as the sun sinks, by a daily line."""
    swu, total = days.fold(days.record.swu_w_m2), measured.global_w_m2
    is_bright = (swu > 20) & (total > np.maximum(50, 100 * days.noon_cos_zenith)[:, None])
    albedo = np.where(is_bright, swu / total, np.nan)
    noon_albedo = row_mean(albedo, ~(IS_FORENOON | IS_AFTERNOON), at_least=10)
    noon_albedo[noon_albedo > 1] = np.nan

    is_sunny = is_bright & (total > 200) & (measured.sum_w_m2 - measured.diffuse_w_m2 > 0.25 * total)
    has_line = (is_sunny.sum(axis=1) > 100) & ~np.isnan(noon_albedo)
    lines = np.full((3, len(swu)), np.nan)
    for day in np.flatnonzero(has_line):
        sun, excess = days.cos_zenith[day, is_sunny[day]], albedo[day, is_sunny[day]] - noon_albedo[day]
        lines[:, day] = _line_through_noon(sun, excess, days.noon_cos_zenith[day])
    offset, slope = (np.nan_to_num(interpolate_fits(values, reach_days)) for values in lines[:2])

    # Snow that falls or melts during the day leaves only the measured albedo to go by.
    change = np.abs(row_mean(albedo, IS_FORENOON) - row_mean(albedo, IS_AFTERNOON))
    has_changed = (change > 0.2) | ((change > 0.06) & (lines[2] > 0.025))
    has_changed |= (change > 0.1) & (noon_albedo > 0.35) & ~has_line

    noon_albedo = interpolate_fits(noon_albedo, reach_days)
    modelled = np.maximum(noon_albedo + offset, 0)[:, None] + slope[:, None] * days.cos_zenith
    clear_albedo = np.where(has_changed[:, None] & is_bright, albedo, modelled).clip(0, 1)
    # Polar night has no albedo; upward longwave shows whether the station looks down at all.
    is_known_dark = days.is_dark[:, None] & ~np.isnan(days.fold(days.record.lwu_w_m2))
    return np.where(is_known_dark, 0, clear_albedo * clear.global_w_m2), noon_albedo


def _line_through_noon(sun: Floats, excess: Floats, noon: float) -> tuple[float, float, float]:
    """Offset, slope and residual standard deviation of a least-squares line that is drawn towards zero at noon."""
    if sun.min() > 0.9 * noon:
        return np.nan, np.nan, np.nan
    anchors = max(12, sun.size // 20)
    x, y = np.append(sun, np.full(anchors, noon)), np.append(excess, np.zeros(anchors))
    slope = (x - x.mean()) @ y / (x.size * x.var())
    offset = y.mean() - slope * x.mean()
    residual_sd = np.std(excess - slope * sun)
    return (offset, slope, residual_sd) if max(abs(offset), abs(slope)) <= 1 else (np.nan, np.nan, residual_sd)
