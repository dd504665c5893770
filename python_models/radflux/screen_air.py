"""Air temperature and humidity at screen level, with their gaps filled and marked."""

from typing import NamedTuple

import numpy as np

from skyhouse.python_models.arrays import Floats
from skyhouse.python_models.radflux.local_days import LocalDays
from skyhouse.python_models.radflux.options import Departure, RadfluxOptions
from skyhouse.python_models.radflux.outputs import HumiditySource

LONGEST_CARRY_MINUTES = 20
"""Enough for a sensor that reports every ten minutes to miss one report."""
FALLBACK_BAND_K = 5
FALLBACK_BAND_MINUTES = 600
UNMEASURED_HUMIDITY_PCT = 70.0
"""For a record with no humidity. The value hardly matters, because the fitted coefficient absorbs it."""


class ScreenAir(NamedTuple):
    temperature_k: Floats
    relative_humidity_pct: Floats
    humidity_source: Floats


def vapour_pressure_hpa(temperature_k: Floats, relative_humidity_pct: Floats) -> Floats:
    """RADFLUX's formula, over water. It runs 23% high at -60 C, which the fitted coefficient absorbs."""
    return relative_humidity_pct / 100 * 6.1173 * np.exp(19.83923 - 5419.289 / temperature_k)


def screen_air(days: LocalDays, options: RadfluxOptions) -> ScreenAir:
    temperature, humidity = days.fold(days.record.air_temperature_k), days.fold(days.record.relative_humidity_pct)
    fills = options.uses(Departure.FILLED_HUMIDITY)
    driest_pct = 1 if fills else 10  # deserts do fall below the original's limit
    temperature = np.where((temperature > 170) & (temperature < 350), temperature, np.nan)
    humidity = np.where((humidity >= driest_pct) & (humidity <= 110), np.minimum(humidity, 100), np.nan)
    source = np.full(humidity.shape, float(HumiditySource.MEASURED))
    if fills:
        source[np.isnan(humidity)] = HumiditySource.CARRIED
        temperature, humidity = _across_short_gaps(temperature), _across_short_gaps(humidity)
    if fills and options.humidity_fallback:
        is_missing = np.isnan(humidity) & ~np.isnan(temperature)
        source[is_missing] = HumiditySource.FALLBACK
        humidity[is_missing] = _typical_humidity_pct(temperature, humidity, temperature[is_missing])
    return ScreenAir(temperature, humidity, source)


def _across_short_gaps(values: Floats) -> Floats:
    flat = values.flatten()
    present, missing = np.flatnonzero(~np.isnan(flat)), np.flatnonzero(np.isnan(flat))
    if present.size:
        gap_minutes = np.diff(present, prepend=-np.inf, append=np.inf)[present.searchsorted(missing)]
        bridged = missing[gap_minutes <= LONGEST_CARRY_MINUTES]
        flat[bridged] = np.interp(bridged, present, flat[present])
    return flat.reshape(values.shape)


def _typical_humidity_pct(temperature_k: Floats, humidity_pct: Floats, wanted_k: Floats) -> Floats:
    """The record's median humidity at each wanted temperature, or at the nearest that has measurements."""
    is_measured = ~np.isnan(temperature_k + humidity_pct)
    band, measured = (temperature_k[is_measured] / FALLBACK_BAND_K).astype(int), humidity_pct[is_measured]
    bands = np.flatnonzero(np.bincount(band) >= FALLBACK_BAND_MINUTES)
    if not (bands.size and wanted_k.size):
        return np.full(wanted_k.size, np.median(measured) if measured.size else UNMEASURED_HUMIDITY_PCT)
    return np.interp(wanted_k, (bands + 0.5) * FALLBACK_BAND_K, [np.median(measured[band == b]) for b in bands])
