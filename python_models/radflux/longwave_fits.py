"""Brutsaert's coefficient for every minute, from fits to each morning, day and evening (Long and Turner 2008)."""

from typing import NamedTuple

import numpy as np

from skyhouse.python_models.arrays import Floats, Mask
from skyhouse.python_models.radflux.fitting import (
    distance_to_nearest,
    interpolate_fits,
    power_law,
    row_quantile,
    trimmed_row_mean,
)
from skyhouse.python_models.radflux.local_days import MINUTE_OF_DAY, MINUTES_PER_DAY, LocalDays
from skyhouse.python_models.radflux.longwave import BUILT_IN_HUMIDITY_TERM, LARGEST_HAZE_W_M2, Longwave
from skyhouse.python_models.radflux.options import Departure, RadfluxOptions

FIT_MINUTES = 30
SUNLESS_NOON_COS_ZENITH = 0.01
HAZY_HUMIDITY_PCT = 75
STANDARD_TRIM = ((2, 2), (1.5, 1.5))
# Minutes that are merely below the first estimate may hold thin cloud, so their high side is trimmed harder.
LOW_DAY_TRIM = ((1.5, 1), (1.5, 1))
LOW_NIGHT_TRIM = ((np.inf, 1), (np.inf, 1))
MORNING, DAY, EVENING = range(3)


class LongwaveFit(NamedTuple):
    clear_emissivity: Floats
    coefficients: Floats
    """Shaped (days, 3): morning, day and evening."""
    days_to_fit: Floats


def fit_clear_longwave(
    days: LocalDays, sky: Longwave, is_sw_clear: Mask, is_lw_clear: Mask, options: RadfluxOptions
) -> LongwaveFit:
    is_fixed = options.uses(Departure.FIXED_HUMIDITY_TERM)
    humidity_term = sky.humidity_term(*(BUILT_IN_HUMIDITY_TERM if is_fixed else _site_humidity_term(sky, is_sw_clear)))
    observed = sky.lwd_w_m2 / sky.vapour_w_m2 - humidity_term
    is_valid = (observed > 0) & (observed < 6)
    is_sunless = days.noon_cos_zenith < SUNLESS_NOON_COS_ZENITH
    is_night = (days.cos_zenith < 0) | is_sunless[:, None]

    fits = np.full((len(observed), 3), np.nan)
    fits[:, DAY] = _fit_days(observed, is_valid & ~is_night, is_sw_clear, is_lw_clear, options.reach_days)
    by_day = interpolate_fits(fits[:, DAY], options.reach_days)
    if options.uses(Departure.POLAR_NIGHT):
        by_day[is_sunless] = np.nan

    is_morning = (MINUTE_OF_DAY < MINUTES_PER_DAY // 2) | is_sunless[:, None]
    is_usable = is_valid & is_night & (sky.coldness_k > 0)
    nights = {MORNING: is_usable & is_morning, EVENING: is_usable & ~is_morning}
    for slot, is_in_slot in nights.items():
        fits[:, slot] = _fit(observed, is_in_slot & is_lw_clear)
    first = _fill_slots(fits, by_day)
    for slot, is_in_slot in nights.items():
        is_low = is_in_slot & ~is_lw_clear & (observed <= first[:, slot, None])
        fits[:, slot] = _fit_with_low(observed, (is_in_slot & is_lw_clear) | is_low, is_low, LOW_NIGHT_TRIM)
    coefficients = _fill_slots(fits, by_day)

    days_to_fit = distance_to_nearest(~np.isnan(fits).all(axis=1))
    by_minute = _through_the_day(days, coefficients, is_sunless, options)
    by_minute[days_to_fit > options.reach_days] = coefficients[days_to_fit > options.reach_days] = np.nan
    return LongwaveFit(sky.clear_emissivity(by_minute, humidity_term), coefficients, days_to_fit)


def _fit(observed: Floats, chosen: Mask, trim: tuple[tuple[float, float], ...] = STANDARD_TRIM) -> Floats:
    return trimmed_row_mean(observed, chosen & (chosen.sum(axis=1) >= FIT_MINUTES)[:, None], trim)


def _fit_with_low(observed: Floats, pool: Mask, is_low: Mask, low_trim: tuple[tuple[float, float], ...]) -> Floats:
    has_low = (is_low.sum(axis=1) >= FIT_MINUTES)[:, None]
    return np.fmin(_fit(observed, pool & has_low, low_trim), _fit(observed, pool & ~has_low))


def _fit_days(observed: Floats, is_day: Mask, is_sw_clear: Mask, is_lw_clear: Mask, reach_days: float) -> Floats:
    """First from shortwave-clear minutes, then from the lower half of all that look clear or lie below that fit."""
    first = _fit(observed, is_day & is_sw_clear)
    is_detected = is_day & (is_sw_clear | is_lw_clear)
    is_low = is_day & ~is_detected & (observed <= interpolate_fits(first, reach_days)[:, None])
    pool = is_detected | is_low
    median = np.where(is_detected.sum(axis=1) >= FIT_MINUTES, row_quantile(observed, pool, 0.5), np.inf)
    second = _fit_with_low(observed, pool & (observed <= median[:, None]), is_low, LOW_DAY_TRIM)
    return np.where(np.isnan(second), first, second)


def _fill_slots(fits: Floats, by_day: Floats) -> Floats:
    """Fill the nights without a fit from their neighbours, within the usual range of fitted nights."""
    slots = fits.copy()
    slots[:, DAY] = by_day
    slots = interpolate_fits(slots.ravel()).reshape(slots.shape)
    for slot in MORNING, EVENING:
        is_fitted = ~np.isnan(fits[:, slot])
        if is_fitted.sum() > 1:
            mean, sd = fits[is_fitted, slot].mean(), fits[is_fitted, slot].std()
            is_clamped = ~is_fitted & ~np.isnan(by_day)
            slots[is_clamped, slot] = slots[is_clamped, slot].clip(mean - 1.5 * sd, mean + 1.5 * sd)
    return slots


def _through_the_day(days: LocalDays, coefficients: Floats, is_sunless: Mask, options: RadfluxOptions) -> Floats:
    """Join the fits by straight lines, which follow the surface inversion as it breaks up and forms again."""
    is_up = days.cos_zenith >= 0
    noon, last = MINUTES_PER_DAY // 2, MINUTES_PER_DAY - 1
    sunrises, sunsets = is_up.argmax(axis=1), last - is_up[:, ::-1].argmax(axis=1)
    padded = np.pad(coefficients, ((1, 1), (0, 0)), mode="edge")
    knots = []
    for index, ((morning, day, evening), sunrise, sunset) in enumerate(
        zip(coefficients, sunrises, sunsets, strict=True)
    ):
        if is_sunless[index]:
            today = [(noon, morning)] if options.uses(Departure.POLAR_NIGHT) else [(0, morning), (last, evening)]
        elif sunrise < 90 or sunset >= last - 30 or sunset - sunrise < 180:
            today = [(noon, day)]
        else:
            today = [(0, (padded[index, EVENING] + morning) / 2), (sunrise, morning), (sunrise + 90, day)]
            today += [(sunset - 60, day), (sunset + 30, evening), (last, (evening + padded[index + 2, MORNING]) / 2)]
        knots += [(index * MINUTES_PER_DAY + minute, value) for minute, value in today]
    minutes, values = np.transpose(knots)
    return np.interp(np.arange(is_up.size), minutes, values).reshape(is_up.shape)


def _site_humidity_term(sky: Longwave, is_sw_clear: Mask) -> tuple[float, float]:
    """The original's fit to humid clear minutes, anchored to nothing in dry air and to the largest haze in fog."""
    observed, humidity = sky.lwd_w_m2 / sky.vapour_w_m2, sky.air.relative_humidity_pct
    dry = interpolate_fits(_fit(observed, is_sw_clear & (humidity < HAZY_HUMIDITY_PCT) & (observed > 0)))
    excess = observed - dry[:, None]
    is_hazy = is_sw_clear & (humidity >= HAZY_HUMIDITY_PCT) & (excess > 0)
    if is_hazy.sum() < FIT_MINUTES:
        return BUILT_IN_HUMIDITY_TERM
    humid, excess = humidity[is_hazy], excess[is_hazy]
    in_fog = float(np.mean(excess + LARGEST_HAZE_W_M2 / sky.vapour_w_m2[is_hazy]))
    dry_anchors = max(10, int(0.011 * humid.size))
    top_tenth = np.sort(humid)[-(humid.size // 10) :].mean()
    anchors = dry_anchors, dry_anchors * max(2, 110 - int(100 * top_tenth / humid.mean()))
    return power_law(np.r_[humid, np.repeat((52.5, 105), anchors)], np.r_[excess, np.repeat((1e-5, in_fog), anchors)])
