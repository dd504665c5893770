"""The sun from pvlib's SPA, which keeps the simulation independent of the warehouse's own formula."""

import numpy as np

from skyhouse.python_models.arrays import Floats, Ints

GRID_MINUTES = 360


def sun_at(minutes: Ints, latitude: float, longitude: float) -> tuple[Floats, Floats]:
    """Cosine of the unrefracted zenith angle and the sun's distance in AU, at the middle of each minute."""
    from pvlib import spa

    grid = np.arange(minutes.min() // GRID_MINUTES, minutes.max() // GRID_MINUTES + 2) * GRID_MINUTES
    anywhere = {"lat": 0, "lon": 0, "elev": 0, "pressure": 0, "temp": 0, "delta_t": 67, "atmos_refract": 0}
    sidereal_deg, ascension_deg, declination_deg = spa.solar_position(grid * 60.0, **anywhere, sst=True)
    distance_au = spa.earthsun_distance(grid * 60.0, anywhere["delta_t"], numthreads=1)
    equation_of_time_deg = (sidereal_deg - ascension_deg - grid / 4) % 360 - 180

    middle = minutes + 0.5
    hour_angle = np.radians(middle % 1440 / 4 - 180 + longitude + np.interp(middle, grid, equation_of_time_deg))
    declination = np.radians(declination_deg)
    steady = np.interp(middle, grid, np.sin(np.radians(latitude)) * np.sin(declination))
    swing = np.interp(middle, grid, np.cos(np.radians(latitude)) * np.cos(declination))
    return steady + swing * np.cos(hour_angle), np.interp(middle, grid, distance_au)
