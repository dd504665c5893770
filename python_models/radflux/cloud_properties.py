"""Optical depth of an overcast sky, and the temperature at which cloud radiates."""

import numpy as np

from skyhouse.python_models.arrays import Floats, Mask
from skyhouse.python_models.radflux.longwave import Longwave, black_body_w_m2, brightness_temperature_k

ICE_CLOUD_K = 248.0
ICE_ASYMMETRY, LIQUID_ASYMMETRY = 0.80, 0.87
UNKNOWN_ALBEDO = 0.18


def is_overcast_in_sun(cover_sw: Floats, cover_lw: Floats, cos_zenith: Floats) -> Mask:
    """Where optical depth can be estimated."""
    return (cover_sw > 0.95) | (np.isnan(cover_sw) & (cover_lw >= 0.9) & (cos_zenith > 0.2))


def is_ice_cloud(sky: Longwave, clear_emissivity: Floats, cover_sw: Floats, cover_lw: Floats) -> Mask:
    """Whether the sky looks colder than it would with its cloud at -25 C. Without LWD, cloud counts as liquid."""
    has_sw = ~np.isnan(cover_sw)
    cloud_w_m2 = np.where(has_sw, cover_sw, cover_lw) * (1 - clear_emissivity) * black_body_w_m2(ICE_CLOUD_K)
    limit_k = brightness_temperature_k(clear_emissivity * sky.air_w_m2 + cloud_w_m2) + np.where(has_sw, -2, 1)
    limit_k = np.where(np.isnan(limit_k), np.nan_to_num(0.965 * sky.air.temperature_k, nan=ICE_CLOUD_K), limit_k)
    return brightness_temperature_k(sky.lwd_w_m2) <= limit_k


def optical_depth(transmission: Floats, cos_zenith: Floats, albedo: Floats, is_ice: Mask) -> Floats:
    """After Barnard et al. (2008). Over snow the albedo magnifies every error, so the result is only indicative."""
    albedo = np.nan_to_num(albedo, nan=UNKNOWN_ALBEDO).clip(0, 0.95)
    asymmetry = np.where(is_ice, ICE_ASYMMETRY, LIQUID_ASYMMETRY)
    return np.clip((1.16 * cos_zenith**0.25 / transmission - 1) / ((1 - albedo) * (1 - asymmetry)), 0, 1000)


def cloud_temperature_k(sky: Longwave, clear_emissivity: Floats, cover_lw: Floats) -> Floats:
    """For skies at least half covered: the black cloud that explains the excess over clear-sky LWD."""
    excess_w_m2 = sky.lwd_w_m2 - clear_emissivity * sky.air_w_m2
    emitted_w_m2 = np.where(
        (cover_lw >= 0.5) & (excess_w_m2 > 0), excess_w_m2 / ((1 - clear_emissivity) * cover_lw), np.nan
    )
    warmest_w_m2 = np.minimum(sky.air_w_m2, sky.lwd_w_m2)
    return np.maximum(brightness_temperature_k(np.minimum(emitted_w_m2, warmest_w_m2)), 150)
