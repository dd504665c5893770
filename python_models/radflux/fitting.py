"""Robust fits, and carrying their results from day to day."""

import numpy as np

from skyhouse.python_models.arrays import Floats, Mask


def least_deviations_line(x: Floats, y: Floats) -> tuple[float, float]:
    """Intercept and slope that minimise the absolute residuals; NaN if x does not vary.

    The best line passes through two of the points. The best line through one point has the weighted median of the
    slopes to the others, and turning about each newly met point descends to the minimum in a few steps.
    """
    pivot, least, line = x.size // 2, np.inf, (np.nan, np.nan)
    while True:
        run, rise = x - x[pivot], y - y[pivot]
        others = run.nonzero()[0]
        if not others.size:
            return line
        others = others[(rise[others] / run[others]).argsort()]
        weight = np.abs(run[others]).cumsum()
        met = others[weight.searchsorted(weight[-1] / 2)]
        slope = rise[met] / run[met]
        cost = np.abs(rise - slope * run).sum()
        if not cost < least:
            return line
        pivot, least, line = met, cost, (y[pivot] - slope * x[pivot], slope)


def power_law(x: Floats, y: Floats) -> tuple[float, float]:
    """Scale and exponent of y = scale * x**exponent, by least absolute deviations of the logarithms."""
    intercept, slope = least_deviations_line(np.log(x), np.log(y))
    return np.exp(intercept), slope


def row_mean(values: Floats, chosen: Mask, at_least: int = 1) -> Floats:
    """The mean of each row's chosen values that are present."""
    chosen = chosen & ~np.isnan(values)
    count = chosen.sum(axis=1)
    return np.where(chosen, values, 0).sum(axis=1) / np.where(count >= at_least, count, np.nan)


def row_quantile(values: Floats, chosen: Mask, share: float, at_least: int = 1) -> Floats:
    """The value that the given share of each row's chosen, present values lies below."""
    chosen = chosen & ~np.isnan(values)
    count = chosen.sum(axis=1)
    ordered = np.sort(np.where(chosen, values, np.inf), axis=1)
    return np.where(count >= at_least, ordered[np.arange(count.size), (share * (count - 1)).astype(int)], np.nan)


def trimmed_row_mean(values: Floats, chosen: Mask, trims: tuple[tuple[float, float], ...]) -> Floats:
    """Each row's mean, after each trim has dropped what lies so many standard deviations (below, above) the mean."""
    rows = len(values)
    row, kept = chosen.nonzero()[0], values[chosen]
    for below, above in trims:
        count = np.bincount(row, minlength=rows)
        deviation = kept - (np.bincount(row, kept, rows) / count)[row]
        sd = np.sqrt(np.bincount(row, deviation**2, rows) / count)[row] + 1e-12
        stays = (deviation >= -below * sd) & (deviation <= above * sd)
        row, kept = row[stays], kept[stays]
    return np.bincount(row, kept, rows) / np.bincount(row, minlength=rows)


def distance_to_nearest(is_fitted: Mask) -> Floats:
    """Steps from each place to the nearest fitted one; infinite if there is none."""
    place = np.arange(is_fitted.size)
    previous = np.maximum.accumulate(np.where(is_fitted, place, -np.inf))
    following = np.minimum.accumulate(np.where(is_fitted, place, np.inf)[::-1])[::-1]
    return np.minimum(place - previous, following - place)


def interpolate_fits(fits: Floats, reach: float = np.inf) -> Floats:
    """Fill NaN linearly, holding the first and last fit, but no further than `reach` steps from a fit."""
    is_fitted = ~np.isnan(fits)
    if not is_fitted.any():
        return fits.copy()
    filled = np.interp(np.arange(fits.size), is_fitted.nonzero()[0], fits[is_fitted])
    return np.where(distance_to_nearest(is_fitted) <= reach, filled, np.nan)
