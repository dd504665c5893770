"""What a lidar sees in air without particles."""

import numpy as np

from skyhouse.python_models.arrays import Floats

_BACKSCATTER_AT_550_NM = 1.39e-6  # 1/(m sr) in standard air at sea level, after Collis and Russell (1976)
_WAVELENGTH_EXPONENT = -4.09
_LIDAR_RATIO_SR = 8 * np.pi / 3
_STANDARD_TEMPERATURE_K = 288.15
_LAPSE_RATE_K_M = 0.0065
_GRAVITY_OVER_GAS_CONSTANT_K_M = 9.80665 / 287.05


def molecular_backscatter(altitude_m: Floats, wavelength_nm: float, latitude: float) -> Floats:
    """In 1/(m sr), for the US Standard Atmosphere, made warmer and deeper towards the tropics."""
    tropicality = np.interp(abs(latitude), [20, 40], [1, 0])
    sea_level_k = _STANDARD_TEMPERATURE_K + 12 * tropicality
    tropopause_m = 11_000 + 5_000 * tropicality
    temperature_k = sea_level_k - _LAPSE_RATE_K_M * np.minimum(altitude_m, tropopause_m)
    relative_pressure = (temperature_k / sea_level_k) ** (_GRAVITY_OVER_GAS_CONSTANT_K_M / _LAPSE_RATE_K_M) * np.exp(
        -_GRAVITY_OVER_GAS_CONSTANT_K_M * np.maximum(altitude_m - tropopause_m, 0) / temperature_k
    )
    relative_density = relative_pressure * _STANDARD_TEMPERATURE_K / temperature_k
    return _BACKSCATTER_AT_550_NM * (wavelength_nm / 550) ** _WAVELENGTH_EXPONENT * relative_density


def two_way_transmission(backscatter: Floats, step_m: float) -> Floats:
    """Of the molecules between the lidar and each gate."""
    return np.exp(-2 * _LIDAR_RATIO_SR * np.cumsum(backscatter) * step_m)
