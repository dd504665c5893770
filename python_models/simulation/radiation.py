"""What a simulated station's sensors and observer record, beside the truth that they are measuring."""

from dataclasses import dataclass

import numpy as np

from skyhouse.python_models.arrays import Floats, Ints, Times
from skyhouse.python_models.simulation.fluxes import longwave, shortwave
from skyhouse.python_models.simulation.noise import Noise
from skyhouse.python_models.simulation.sun import sun_at
from skyhouse.python_models.simulation.weather import FREEZING_K, Station, cloud_cover, simulate_weather

SENSOR_NOISE = {
    "swd_w_m2": 0.15,
    "dni_w_m2": 0.2,
    "dif_w_m2": 0.1,
    "lwd_w_m2": 0.2,
    "swu_w_m2": 0.15,
    "lwu_w_m2": 0.2,
    "air_temperature_c": 0.03,
    "relative_humidity_pct": 0.2,
    "pressure_hpa": 0.03,
}
HYGROMETER_FLOOR_C = -60
OBSERVER_ERROR_OKTAS = 0.7


@dataclass(frozen=True)
class Simulation:
    """One history of one station."""

    station: Station
    seed: int = 0
    trend_per_decade: float = 0
    gaps: bool = True

    def true_cover(self, times: Times) -> Floats:
        return cloud_cover(self.station, self._noise(times), self.trend_per_decade)

    def observed_oktas(self, times: Times) -> Ints:
        """An observer misjudges broken skies, but keeps 0 and 8 for the wholly clear and the wholly covered."""
        cover = self.true_cover(times)
        judged = np.clip(8 * cover + OBSERVER_ERROR_OKTAS * self._noise(times).normal("observer"), 1, 7)
        return np.rint(np.where((cover > 0) & (cover < 1), judged, 8 * cover)).astype(np.int64)

    def minutes(self, times: Times) -> dict[str, Floats]:
        """The readings named in SENSOR_NOISE (NaN in a gap), the true cover, clear-sky fluxes and zenith angle."""
        noise = self._noise(times)
        cos_zenith, distance_au = sun_at(noise.minutes, self.station.latitude, self.station.longitude)
        weather = simulate_weather(self.station, noise, cos_zenith, self.trend_per_decade)
        values = {
            **shortwave(weather, noise, cos_zenith, distance_au),
            **longwave(weather, noise),
            "air_temperature_c": weather.air_temperature_k - FREEZING_K,
            "relative_humidity_pct": weather.relative_humidity_pct,
            "pressure_hpa": weather.pressure_hpa,
            "true_cover": weather.cover,
            "solar_zenith_deg": np.degrees(np.arccos(cos_zenith)),
        }
        # An unshaded pyranometer cools towards a cold sky and reads a little low.
        values["swd_w_m2"] += 0.02 * (values["lwd_w_m2"] - values["lwu_w_m2"])
        values["relative_humidity_pct"][values["air_temperature_c"] < HYGROMETER_FLOOR_C] = np.nan
        logger_down = noise.uniform("logger down", 410) < 0.005
        for sensor, spread in SENSOR_NOISE.items():
            values[sensor] += spread * np.sqrt(12) * (noise.uniform(sensor) - 0.5)
            if self.gaps:
                values[sensor][logger_down | (noise.uniform(f"{sensor} down", 37) < 0.002)] = np.nan
        return values

    def _noise(self, times: Times) -> Noise:
        return Noise(f"{self.seed}/{self.station.code}", times.astype("datetime64[m]").astype(np.int64))
