"""Cloud fraction from the excess of diffuse light over a clear sky's, after Long et al. (2006)."""

from itertools import combinations

import numpy as np

from skyhouse.python_models.arrays import Floats, Mask
from skyhouse.python_models.radflux.options import LOWEST_COS_ZENITH
from skyhouse.python_models.radflux.shortwave import Shortwave
from skyhouse.python_models.radflux.windows import window_mean_and_sd, window_sum

COVER_SCALE = 2.255  # RADFLUX's own value; the bipolar study prints 2.55
COVER_EXPONENT = 0.9381
SMOOTHING_MINUTES = 11


def partial_cover(diffuse_effect: Floats) -> Floats:
    """From the excess of diffuse light as a share of clear-sky SWD."""
    return np.minimum(COVER_SCALE * np.maximum(diffuse_effect, 0) ** COVER_EXPONENT, 1)


def shortwave_cloud_fraction(measured: Shortwave, clear: Shortwave, is_clear: Mask, cos_zenith: Floats) -> Floats:
    """NaN with the sun below 11.5 degrees, unless the minute is flagged clear."""
    effect = (measured.diffuse_w_m2 - clear.diffuse_w_m2) / clear.sum_w_m2
    effect[(cos_zenith < LOWEST_COS_ZENITH) | np.isnan(measured.global_w_m2)] = np.nan
    ratio, ratio_sd = window_mean_and_sd(np.minimum(measured.diffuse_ratio, 1), 3)

    # Thick cloud gives no more diffuse light than a clear sky, but leaves no beam.
    is_dark = (effect < 0) & (measured.global_w_m2 < 0.4 * clear.global_w_m2)
    is_beamless = (effect >= 0) & (effect < 0.37) & (ratio > 0.9) & (ratio_sd < 0.05)
    is_overcast = (is_dark | is_beamless) & ~is_clear
    is_cloudless = is_clear | ((effect < 0) & ~is_dark)
    cover = np.where(is_cloudless, 0, np.where(is_overcast, 1, partial_cover(effect)))
    return _smoothed(cover.ravel(), is_cloudless.ravel(), is_overcast.ravel()).reshape(cover.shape)


def _smoothed(cover: Floats, is_cloudless: Mask, is_overcast: Mask) -> Floats:
    """Even out the jumps between the rules above, where the window is nearly overcast or nearly clear."""
    mean, _ = window_mean_and_sd(cover, SMOOTHING_MINUTES, at_least=4)
    count, cloudless, overcast = (
        window_sum(m, SMOOTHING_MINUTES) for m in (~np.isnan(cover), is_cloudless, is_overcast)
    )
    is_nearly_clear = ~np.isnan(mean) & (cloudless >= 1) & (overcast <= 2) & (count - overcast > 0.7 * count)
    smoothed = np.where(is_nearly_clear, mean, cover)

    departure = np.abs(cover - mean)
    minutes = np.flatnonzero((overcast >= 1) & (departure >= 0.04) & ~is_nearly_clear)
    padded = np.pad(cover, SMOOTHING_MINUTES // 2, constant_values=np.nan)
    windows = padded[minutes + np.arange(SMOOTHING_MINUTES)[:, None]]
    spread = np.minimum(np.nansum(np.abs(windows - mean[minutes]), axis=0) / count[minutes], 0.1)
    is_outlier = departure[minutes] > spread
    smoothed[minutes[is_outlier]] = _robust_middle(windows[:, is_outlier])
    return np.clip(smoothed, 0, 1)


def _robust_middle(windows: Floats) -> Floats:
    """The middle of the least-deviations line through each column's present values, found by trying every pair."""
    values = np.take_along_axis(windows, np.isnan(windows).argsort(axis=0, kind="stable"), axis=0)
    rank = np.arange(len(values))[:, None]
    middle = (np.sum(~np.isnan(values), axis=0) - 1) // 2
    least, best = np.full(middle.size, np.inf), np.full(middle.size, np.nan)
    for first, second in combinations(range(len(values)), 2):
        slope = (values[second] - values[first]) / (second - first)
        cost = np.fmax(np.abs(values - values[first] - slope * (rank - first)), 0).sum(axis=0)
        is_better = (cost < least) & ~np.isnan(slope)
        least = np.where(is_better, cost, least)
        best = np.where(is_better, values[first] + slope * (middle - first), best)
    return best
