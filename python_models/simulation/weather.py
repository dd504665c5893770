"""A station's simulated weather: the known cloud history, and the air and ground beneath it."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, ndtr

from skyhouse.python_models.arrays import Floats
from skyhouse.python_models.simulation.noise import Noise

MINUTES_PER_YEAR = 365.25 * 1440
TREND_PIVOT_MINUTE = 45 * MINUTES_PER_YEAR  # the start of 2015
BROKEN_SKY_SHARE = 0.3
FREEZING_K = 273.15


@dataclass(frozen=True)
class Station:
    """A simulated station: where it is, and its climate in round figures."""

    code: str
    latitude: float
    longitude: float
    elevation_m: float
    mean_cover: float = 0.65
    winter_c: float = -15  # the air above any inversion
    summer_c: float = 3
    inversion_k: float = 6  # under a clear night sky
    optical_depth: float = 7  # of a typical cloud
    melts: bool = True  # whether the snow goes in summer


@dataclass(frozen=True)
class Weather:
    cover: Floats
    optical_depth: Floats
    cloud_temperature_k: Floats
    aloft_temperature_k: Floats
    air_temperature_k: Floats
    ground_temperature_k: Floats
    relative_humidity_pct: Floats
    water_column_cm: Floats
    pressure_hpa: Floats
    albedo: Floats


def cloud_cover(station: Station, noise: Noise, trend_per_decade: float) -> Floats:
    """The true share of the sky under cloud.

    The regime's rank is uniform and the ramp symmetric, so the expected cover is exactly the station's mean
    plus the trend, for as long as that stays between 0.15 and 0.85.
    """
    regime = 0.94 * _synoptic_regime(noise) + 0.32 * noise.normal("cells", 80) + 0.118 * noise.normal("gusts", 17)
    decades = (noise.minutes - TREND_PIVOT_MINUTE) / (10 * MINUTES_PER_YEAR)
    expected = station.mean_cover + trend_per_decade * decades
    return np.clip((ndtr(regime) + expected - 1) / BROKEN_SKY_SHARE + 0.5, 0, 1)


def simulate_weather(station: Station, noise: Noise, cos_zenith: Floats, trend_per_decade: float) -> Weather:
    """Cloudy regimes are mild and moist, with low pressure; clear dark ones build a surface inversion."""
    cover = cloud_cover(station, noise, trend_per_decade)
    regime = _synoptic_regime(noise)
    # The ground answers to the cloud of the last hours, not to each passing patch.
    exposure = expit(-3 * (regime + 2.8 * (station.mean_cover - 0.5)))
    sun = np.maximum(cos_zenith, 0)

    summer = 0.5 - 0.5 * np.sign(station.latitude) * np.cos(2 * np.pi * (noise.minutes / MINUTES_PER_YEAR - 0.04))
    seasonal_c = station.winter_c + (station.summer_c - station.winter_c) * summer**1.5
    aloft_k = FREEZING_K + seasonal_c + (3.5 - 2 * summer) * (noise.normal("air mass", 5300) + 0.4 * regime)
    inversion_k = station.inversion_k * (0.25 + 0.75 * exposure) * np.exp(-5 * sun)
    air_k = aloft_k - inversion_k + 3 * sun * exposure + 0.2 * noise.normal("eddies", 23)

    # Humidity is over water, and cold air cannot get far past saturation over ice.
    ice_saturation = np.exp(0.0095 * np.minimum(air_k - FREEZING_K, 0))
    dampness = expit(1.8 + 0.4 * regime - 2 * sun * exposure + 0.4 * noise.normal("damp", 610))
    humidity_pct = 100 * ice_saturation * dampness
    saturation_hpa = 6.112 * np.exp(17.62 * (aloft_k - FREEZING_K) / (aloft_k - 30.03))
    snow = expit(-1.5 * (seasonal_c + 1)) if station.melts else np.ones_like(sun)
    thickness = 0.35 * noise.normal("deck", 430) + 0.08 * noise.normal("billows", 11) + 0.6 * (cover - 0.7)
    return Weather(
        cover=cover,
        optical_depth=station.optical_depth * np.exp(thickness),
        cloud_temperature_k=aloft_k - 6 * np.exp(0.5 * noise.normal("cloud base", 770)),
        aloft_temperature_k=aloft_k,
        air_temperature_k=air_k,
        ground_temperature_k=air_k - 0.15 * inversion_k + 8 * sun * exposure * (1 - snow),
        relative_humidity_pct=humidity_pct,
        water_column_cm=0.16 * saturation_hpa * humidity_pct / 100 * np.exp(0.1 * noise.normal("vapour", 1900)),
        pressure_hpa=(1008 - 6 * regime) * np.exp(-station.elevation_m / 7300),
        albedo=0.17 + snow * (0.64 + 0.04 * cover),
    )


def _synoptic_regime(noise: Noise) -> Floats:
    """Standard normal, lasting hours to days; high is cloudy."""
    return 0.8 * noise.normal("systems", 2950) + 0.6 * noise.normal("fronts", 530)
