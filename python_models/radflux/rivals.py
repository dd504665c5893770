"""Two other longwave methods, for comparison with RADFLUX."""

import numpy as np

from skyhouse.python_models.arrays import Floats, Mask
from skyhouse.python_models.radflux.fitting import row_mean
from skyhouse.python_models.radflux.local_days import LocalDays
from skyhouse.python_models.radflux.longwave import Longwave
from skyhouse.python_models.radflux.longwave_cover import cloud_octas

DRY_AIR_EMISSIVITY = 0.23
APCADA_BLOCK_MINUTES = 10
APCADA_FIT_MINUTES = 30
ENVELOPE_BIN_K = 2
ENVELOPE_BIN_HOURS = 50
LEAST_ENVELOPE_GAP_W_M2 = 10


def apcada_cloud_fraction(days: LocalDays, sky: Longwave, is_clear: Mask) -> Floats:
    """Whole octas every ten minutes, in the style of Duerr and Philipona (2004).

    Their clear-sky emissivity follows cosines fitted for each site. Here it is the 90th percentile of each month's
    clear minutes, by day and by night. Humid nights never look clear enough, and take the day's value.
    """
    observed = ((sky.lwd_w_m2 / sky.air_w_m2 - DRY_AIR_EMISSIVITY) / sky.vapour_factor).ravel()
    month = days.fold(days.record.time_utc)[:, 720].astype("datetime64[M]").astype(int)
    group = (2 * (month - month[0])[:, None] + (days.cos_zenith >= 0)).ravel()
    is_fitted = is_clear.ravel() & ~np.isnan(observed)
    clear_group, clear_observed = group[is_fitted], observed[is_fitted]
    coefficient = np.full(2 * (month[-1] - month[0] + 1), np.nan)
    for number in np.flatnonzero(np.bincount(clear_group) >= APCADA_FIT_MINUTES):
        coefficient[number] = np.quantile(clear_observed[clear_group == number], 0.9)
    coefficient[::2] = np.where(np.isnan(coefficient[::2]), coefficient[1::2], coefficient[::2])
    emissivity = np.minimum(DRY_AIR_EMISSIVITY + coefficient[group] * sky.vapour_factor.ravel(), 1)

    lwd, air, emissivity = (_block_means(v, APCADA_BLOCK_MINUTES) for v in (sky.lwd_w_m2, sky.air_w_m2, emissivity))
    last_hour = np.lib.stride_tricks.sliding_window_view(np.pad(lwd, (5, 0), constant_values=np.nan), 6)
    time = np.arange(6) - 2.5
    about_trend = (last_hour - np.outer(last_hour @ time / (time @ time), time)).std(axis=1)
    octas = cloud_octas(lwd / (emissivity * air), emissivity, about_trend, clear_index=1.0, calm_w_m2=0.5)
    fraction = np.repeat(octas / 8, APCADA_BLOCK_MINUTES).reshape(sky.lwd_w_m2.shape)
    return np.where(np.isnan(sky.lwd_w_m2), np.nan, fraction)


def van_den_broeke_cloud_fraction(sky: Longwave) -> Floats:
    """Where LWD lies between its clear and overcast envelopes in air temperature (van den Broeke et al. 2006).

    It needs neither humidity nor sun, but blends cover with opacity, and assumes that both extremes occur.
    """
    hourly_k, hourly_lwd = _block_means(sky.air.temperature_k, 60), _block_means(sky.lwd_w_m2, 60)
    is_present = ~np.isnan(hourly_k + hourly_lwd)
    hour_bin, hourly_lwd = (hourly_k[is_present] / ENVELOPE_BIN_K).astype(int), hourly_lwd[is_present]
    bins = np.flatnonzero(np.bincount(hour_bin) >= ENVELOPE_BIN_HOURS)
    if bins.size < 3:
        return np.full(sky.lwd_w_m2.shape, np.nan)
    extremes = np.array([np.quantile(hourly_lwd[hour_bin == number], (0.05, 0.95)) for number in bins])
    position = np.clip(sky.air.temperature_k / ENVELOPE_BIN_K - bins[0], 0, np.ptp(bins) + 1)
    clear, overcast = (np.polyval(np.polyfit(bins - bins[0] + 0.5, values, 2), position) for values in extremes.T)
    gap = np.where(overcast - clear >= LEAST_ENVELOPE_GAP_W_M2, overcast - clear, np.nan)
    return np.clip((sky.lwd_w_m2 - clear) / gap, 0, 1)


def _block_means(values: Floats, minutes: int) -> Floats:
    return row_mean(values.reshape(-1, minutes), np.ones(minutes, dtype=bool))
