"""A simulated mid-latitude sky, in which high cloud follows the humidity over ice near 9 km and nothing else."""

from dataclasses import dataclass

import numpy as np

from skyhouse.python_models.arrays import Floats, Ints, Mask, Times

PRESSURES_HPA = np.array([1000, 925, 850, 700, 600, 500, 450, 400, 350, 300, 250, 225, 200, 175, 150, 125, 100.0])
_CIRRUS_LEVELS = np.isin(PRESSURES_HPA, (350, 300, 250))
_LAPSE_RATE_K_M = 0.0065
# The gas constant of dry air over gravity: the air's scale height for each kelvin.
_SCALE_HEIGHT_M_K = 29.27
_MISSED_AT_NIGHT = 0.25


@dataclass(frozen=True)
class Sky:
    """Profiles have the shape (times, `PRESSURES_HPA`), and the rest one value for each time."""

    height_m: Floats
    temperature_k: Floats
    humidity_pct: Floats
    """As in ERA5: over ice in the cold."""
    eastward_wind_m_s: Floats
    northward_wind_m_s: Floats
    high_cloud_probability: Floats
    """The planted relation, from which `has_high_cloud` is drawn."""
    has_high_cloud: Mask
    is_hidden: Mask
    """Low cloud covers the sky."""
    is_seen: Mask
    """The observer, who misses some at night, reports high cloud."""
    total_cloud_tenths: Ints


def simulate_sky(times: Times, longitude: float, rng: np.random.Generator) -> Sky:
    """`times` are evenly spaced."""
    days = (times - np.datetime64("2000-01-01")) / np.timedelta64(1, "D")
    warmth, ridge, upper_moisture, lower_moisture, westerly, southerly = _weather(days, 6, rng)
    summer = -np.cos(2 * np.pi * (days[:, None] - 15) / 365.25)
    tropopause_m = 10_800 + 900 * summer + 600 * ridge
    height_m, temperature_k = _hydrostatic(278 + 12 * summer + 3 * warmth, 1013 + 5 * ridge, tropopause_m)

    def noise() -> Floats:
        return rng.standard_normal(height_m.shape)

    upper_share = np.clip((height_m - 3000) / 4000, 0, 1)
    moisture = upper_share * upper_moisture + (1 - upper_share) * lower_moisture
    stratospheric_drying = np.exp(-np.maximum(height_m - tropopause_m, 0) / 1000)
    humidity_pct = np.clip(65 + 22 * moisture + 6 * noise(), 2, 100 + 30 * upper_share) * stratospheric_drying
    jet = np.exp(-(((height_m - tropopause_m) / 6000) ** 2))

    probability = 1 / (1 + np.exp(-(humidity_pct[:, _CIRRUS_LEVELS].mean(axis=1) - 62) / 9))
    has_high_cloud = rng.random(len(days)) < probability
    is_night = np.cos(2 * np.pi * (days + longitude / 360)) > 0.3 * summer[:, 0]
    is_seen = has_high_cloud & ~(is_night & (rng.random(len(days)) < _MISSED_AT_NIGHT))
    low_tenths = np.clip(np.round(4.5 + 14 * lower_moisture[:, 0] + 3 * rng.standard_normal(len(days))), 0, 10)
    return Sky(
        height_m,
        temperature_k + 0.3 * noise(),
        humidity_pct,
        3 + jet * (15 + 10 * westerly) + noise(),
        jet * 12 * southerly + noise(),
        probability,
        has_high_cloud,
        low_tenths == 10,
        is_seen,
        np.maximum(low_tenths, is_seen * rng.integers(2, 11, len(days))).astype(np.int64),
    )


def _weather(days: Floats, count: int, rng: np.random.Generator) -> Floats:
    """Independent series of unit variance that forget in about a day, with the shape (count, times, 1)."""
    from scipy.signal import lfilter

    memory = np.exp(days[0] - days[1])
    return lfilter([np.sqrt(1 - memory**2)], [1, -memory], rng.standard_normal((count, len(days), 1)), axis=1)


def _hydrostatic(surface_k: Floats, surface_hpa: Floats, tropopause_m: Floats) -> tuple[Floats, Floats]:
    """Height and temperature of each level, in air that cools steadily up to the tropopause and no further."""
    exponent = _SCALE_HEIGHT_M_K * _LAPSE_RATE_K_M
    tropopause_k = surface_k - _LAPSE_RATE_K_M * tropopause_m
    tropopause_hpa = surface_hpa * (tropopause_k / surface_k) ** (1 / exponent)
    temperature_k = np.maximum(surface_k * (PRESSURES_HPA / surface_hpa) ** exponent, tropopause_k)
    above_m = _SCALE_HEIGHT_M_K * tropopause_k * np.maximum(np.log(tropopause_hpa / PRESSURES_HPA), 0)
    return (surface_k - temperature_k) / _LAPSE_RATE_K_M + above_m, temperature_k
