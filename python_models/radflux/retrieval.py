"""The whole retrieval for one station record."""

import numpy as np

from skyhouse.python_models.arrays import Floats, Mask
from skyhouse.python_models.radflux import cloud_properties
from skyhouse.python_models.radflux.clear_detection import LOWEST_FLAGGED_COS_ZENITH, ShortwaveFit, detect_and_fit
from skyhouse.python_models.radflux.clear_upwelling import clear_swu_w_m2
from skyhouse.python_models.radflux.fitting import distance_to_nearest
from skyhouse.python_models.radflux.local_days import LocalDays, at_one_minute
from skyhouse.python_models.radflux.longwave import COLDNESS_LIMIT_K, Longwave
from skyhouse.python_models.radflux.longwave_cover import longwave_cloud_fraction
from skyhouse.python_models.radflux.longwave_fits import fit_clear_longwave
from skyhouse.python_models.radflux.options import Departure, RadfluxOptions
from skyhouse.python_models.radflux.original_fits import OriginalFits
from skyhouse.python_models.radflux.outputs import OUTPUT_COLUMNS
from skyhouse.python_models.radflux.record import StationRecord
from skyhouse.python_models.radflux.rivals import apcada_cloud_fraction, van_den_broeke_cloud_fraction
from skyhouse.python_models.radflux.screen_air import screen_air
from skyhouse.python_models.radflux.seasonal_fits import SeasonalFits
from skyhouse.python_models.radflux.shortwave import (
    Curves,
    Shortwave,
    best_swd_w_m2,
    clear_shortwave,
    measured_shortwave,
    without_stalled_days,
    without_tracker_faults,
)
from skyhouse.python_models.radflux.shortwave_cover import shortwave_cloud_fraction
from skyhouse.python_models.radflux.windows import window_mean

Columns = dict[str, Floats]


def run_radflux(record: StationRecord, options: RadfluxOptions) -> Columns:
    """Every column of `OUTPUT_COLUMNS` on the record's grid, NaN where no estimate is possible."""
    days = LocalDays(at_one_minute(record))
    # Missing values travel through the arithmetic as NaN, and the night divides by zero.
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        measured = measured_shortwave(days)
        is_clear, fit, is_covered = _fit_shortwave(days, measured, options)
        columns = _shortwave_columns(days, measured, is_clear, fit, options)
        air = screen_air(days, options)
        air.temperature_k[~is_covered] = np.nan
        lwd_w_m2 = days.fold(days.record.lwd_w_m2)
        sky = Longwave(np.where((lwd_w_m2 > 0) & (lwd_w_m2 <= 600), lwd_w_m2, np.nan), air)
        columns |= _longwave_columns(days, sky, is_clear, options)
        columns |= _cloud_columns(days, sky, columns)
    columns["utc_offset_hours"] = np.full(len(is_clear), float(days.utc_offset_hours))
    return {name: days.unfold(columns.pop(name)) for name in OUTPUT_COLUMNS}


def _fit_shortwave(days: LocalDays, measured: Shortwave, options: RadfluxOptions) -> tuple[Mask, ShortwaveFit, Mask]:
    """The clear minutes, their curves, and the days that the method gives results for."""
    every_day = np.ones(len(days.cos_zenith), dtype=bool)
    if options.uses(Departure.DAILY_LEVEL):
        return *detect_and_fit(days, measured, SeasonalFits(days, measured, options.reach_days), options), every_day

    fits = OriginalFits(days, measured)
    is_clear, fit = detect_and_fit(days, measured, fits.daily, options)
    if fit.is_fitted.sum() < 2:
        # The original leaves it to its operator to choose one fit, and to adapt the first pass to the site.
        adapted = RadfluxOptions(without=~Departure.WIDE_FIRST_PASS) if options.method == "original" else options
        return *detect_and_fit(days, measured, fits.pooled, adapted), every_day
    if options.uses(Departure.HELD_FITS):
        return is_clear, fit, every_day
    is_covered = (fit.is_fitted.cumsum() > 0) & (fit.is_fitted[::-1].cumsum()[::-1] > 0)
    curves = Curves(*np.where(is_covered, fit.curves, np.nan))
    return is_clear & is_covered[:, None], fit._replace(curves=curves), is_covered


def _shortwave_columns(
    days: LocalDays, measured: Shortwave, is_clear: Mask, fit: ShortwaveFit, options: RadfluxOptions
) -> Columns:
    clear = clear_shortwave(days, fit.curves)
    if options.uses(Departure.STALLED_TRACKER):
        measured = without_stalled_days(measured, clear, days.cos_zenith)
    measured = without_tracker_faults(measured, clear, days.cos_zenith)
    swu_clear, noon_albedo = clear_swu_w_m2(days, measured, clear, options.reach_days)
    return fit.curves._asdict() | {
        "swd_best_w_m2": best_swd_w_m2(days, measured),
        "swd_clear_w_m2": clear.sum_w_m2,
        "dif_clear_w_m2": np.minimum(clear.diffuse_w_m2, clear.sum_w_m2),
        "swu_clear_w_m2": swu_clear,
        "noon_albedo": noon_albedo,
        "cloud_fraction_sw": shortwave_cloud_fraction(measured, clear, is_clear, days.cos_zenith),
        "days_to_sw_fit": np.where(np.isnan(fit.curves.sum_scale_w_m2), np.nan, distance_to_nearest(fit.is_fitted)),
    }


def _longwave_columns(days: LocalDays, sky: Longwave, is_sw_clear: Mask, options: RadfluxOptions) -> Columns:
    daytime_limit_k = np.full(len(is_sw_clear), COLDNESS_LIMIT_K)
    if options.uses(Departure.SITE_LIMITS):
        daytime_limit_k = sky.site_coldness_limit_k(is_sw_clear)
    # What was learnt under a high sun does not hold under the inversions of a low one.
    coldness_limit_k = np.where(days.cos_zenith > LOWEST_FLAGGED_COS_ZENITH, daytime_limit_k[:, None], COLDNESS_LIMIT_K)
    is_lw_clear = sky.is_effectively_clear(sky.variability_w_m2(21), coldness_limit_k)
    fit = fit_clear_longwave(days, sky, is_sw_clear, is_lw_clear, options)
    cover, flag = longwave_cloud_fraction(sky, fit.clear_emissivity, is_sw_clear, coldness_limit_k)
    clear_w_m2 = fit.clear_emissivity * sky.air_w_m2
    morning, day, evening = fit.coefficients.T
    return {
        "clear_emissivity": fit.clear_emissivity,
        "lwd_clear_w_m2": np.where(sky.lwd_w_m2 < clear_w_m2, sky.lwd_w_m2, clear_w_m2),
        "lwd_clear_unclamped_w_m2": clear_w_m2,
        "cloud_fraction_lw": cover,
        "clear_flag": flag,
        "humidity_source": np.where(np.isnan(clear_w_m2), np.nan, sky.air.humidity_source),
        "days_to_lw_fit": np.where(np.isnan(day), np.nan, fit.days_to_fit),
        "brutsaert_morning": morning,
        "brutsaert_day": day,
        "brutsaert_evening": evening,
        "lw_coldness_limit_k": daytime_limit_k,
        "cloud_fraction_apcada": apcada_cloud_fraction(days, sky, is_lw_clear | is_sw_clear),
        "cloud_fraction_van_den_broeke": van_den_broeke_cloud_fraction(sky),
    }


def _cloud_columns(days: LocalDays, sky: Longwave, columns: Columns) -> Columns:
    cover_sw, cover_lw = columns["cloud_fraction_sw"], columns["cloud_fraction_lw"]
    swd, emissivity = columns["swd_best_w_m2"], columns["clear_emissivity"]
    transmission = window_mean(swd, 3) / columns["swd_clear_w_m2"]
    at = cloud_properties.is_overcast_in_sun(cover_sw, cover_lw, days.cos_zenith) & (transmission > 0)
    is_ice, depth = np.full((2, *swd.shape), np.nan)
    is_ice[at] = cloud_properties.is_ice_cloud(sky.at(at), emissivity[at], cover_sw[at], cover_lw[at])
    albedo = days.fold(days.record.swu_w_m2)[at] / swd[at]
    depth[at] = cloud_properties.optical_depth(transmission[at], days.cos_zenith[at], albedo, is_ice[at] == 1)
    return {
        "cloud_optical_depth": depth,
        "is_ice_cloud": is_ice,
        "cloud_temperature_k": cloud_properties.cloud_temperature_k(sky, emissivity, cover_lw),
        "clear_flag": np.where(np.isnan(cover_sw) & np.isnan(cover_lw), np.nan, columns["clear_flag"]),
    }
