"""Finding clear minutes and fitting curves to them in turn, after Long and Ackerman (2000)."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from skyhouse.python_models.arrays import Floats, Mask
from skyhouse.python_models.radflux.local_days import LocalDays
from skyhouse.python_models.radflux.options import Departure, RadfluxOptions
from skyhouse.python_models.radflux.shortwave import Curves, Shortwave, tolerated_mismatch
from skyhouse.python_models.radflux.windows import two_minute_change, window_mean_and_sd

MIDDLE_PASSES = 4
LOWEST_FITTED_COS_ZENITH = 0.1
LOWEST_FLAGGED_COS_ZENITH = 0.19
RATIO_NORMALISING_EXPONENT = 0.8


class Pass(Enum):
    FIRST = auto()
    MIDDLE = auto()
    FINAL = auto()


class ShortwaveFit(NamedTuple):
    curves: Curves
    is_fitted: Mask
    """The days whose curves come from their own minutes."""


Fitter = Callable[[Mask, Pass, Curves | None], ShortwaveFit]
"""From the clear minutes of a pass, and the curves that found them, to better curves."""


def detect_and_fit(
    days: LocalDays, measured: Shortwave, fit: Fitter, options: RadfluxOptions
) -> tuple[Mask, ShortwaveFit]:
    """The clear minutes and the curves of the final pass."""
    cos_zenith, total = days.cos_zenith, measured.global_w_m2
    sun = np.where(cos_zenith > 0.02, cos_zenith, np.nan)
    change, change_above_atmosphere = two_minute_change(total), 1365 * two_minute_change(cos_zenith)
    _, ratio_sd = window_mean_and_sd(measured.diffuse_ratio * sun**RATIO_NORMALISING_EXPONENT, 11, at_least=11)
    least_change = change_above_atmosphere - np.minimum(days.noon_cos_zenith + 0.1, 1)[:, None] / sun
    is_smooth = change < change_above_atmosphere + 2 * sun
    is_steady = (ratio_sd < 0.0012) & (change > least_change) & (is_smooth | (change < 1.1))
    is_candidate = is_steady & (measured.diffuse_w_m2 < 200 * np.sqrt(sun))

    if options.uses(Departure.CLOSURE) and is_candidate.any():
        # A frosted pyrheliometer gives a steady, weak beam, and would drag the fit of the sum down with it.
        closure = measured.sum_w_m2 / total
        is_candidate &= np.abs(closure - np.median(closure[is_candidate])) <= tolerated_mismatch(cos_zenith)

    normalised = total / sun**1.2
    if options.uses(Departure.WIDE_FIRST_PASS):
        # Bright overcast over snow passes every other test at low sun.
        is_candidate &= measured.diffuse_ratio < 0.7
        is_clear = is_candidate & (normalised > 900) & (normalised < 1550)
    else:
        lowest = np.where(sun > 0.2, 1000, 900)
        is_clear = is_steady & (measured.diffuse_w_m2 < 200) & (normalised > lowest) & (normalised < lowest + 350)
    fitted = fit(is_clear & (sun > LOWEST_FITTED_COS_ZENITH), Pass.FIRST, None)

    day, candidate_total, candidate_sun = is_candidate.nonzero()[0], total[is_candidate], sun[is_candidate]

    def near(curves: Curves) -> Mask:
        is_near = np.zeros_like(is_candidate)
        scale = candidate_total / candidate_sun ** curves.global_exponent[day]
        is_near[is_candidate] = np.abs(scale - curves.global_scale_w_m2[day]) < 150
        return is_near

    for _ in range(MIDDLE_PASSES):
        previous, is_clear = is_clear, near(fitted.curves)
        if (is_clear == previous).all():
            break
        fitted = fit(is_clear, Pass.MIDDLE, fitted.curves)

    is_clear = near(fitted.curves)
    if not options.uses(Departure.ROUNDING_FLOOR):
        is_clear &= is_smooth
    fitted = fit(is_clear & (sun > LOWEST_FITTED_COS_ZENITH), Pass.FINAL, fitted.curves)
    return is_clear & (sun > LOWEST_FLAGGED_COS_ZENITH), fitted


def nearly_clear(days: LocalDays, measured: Shortwave, curves: Curves) -> Mask:
    """Minutes that stay close to the curves for 21 minutes. They support the final fit but are not flagged clear."""
    sun: Floats = np.where(days.cos_zenith > LOWEST_FITTED_COS_ZENITH, days.cos_zenith, np.nan)
    ratio, ratio_scale = measured.diffuse_ratio, curves.diffuse_ratio_scale[:, None]
    clear_total = curves.global_scale_w_m2[:, None] * sun ** curves.global_exponent[:, None]
    clear_ratio = ratio_scale * sun ** curves.diffuse_ratio_exponent[:, None]
    offset, offset_sd = window_mean_and_sd(np.abs(ratio * sun**RATIO_NORMALISING_EXPONENT - ratio_scale), 21, 21)
    error, error_sd = window_mean_and_sd(np.abs(ratio - clear_ratio) / ratio, 21, 21)
    is_close = np.abs(measured.global_w_m2 - clear_total) < 0.02 * clear_total
    return is_close & (offset <= 0.0275) & (offset_sd <= 0.0015) & (error <= 0.1375) & (error_sd <= 0.03)
