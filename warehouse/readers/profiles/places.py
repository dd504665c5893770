"""Where a profile was taken: how far from a site, and from what ground."""

import numpy as np

from skyhouse.python_models.arrays import Floats
from skyhouse.warehouse.settings.sites import Site


def wrapped(degrees: Floats) -> Floats:
    """Differences of longitude, from -180 to 180."""
    return (degrees + 180) % 360 - 180


def degrees_from(site: Site, latitude: float, longitude: float) -> float:
    """In degrees of latitude, 111 km each, on a map that is flat around the site."""
    eastward = wrapped(np.array(longitude - site.longitude)) * np.cos(np.radians(site.latitude))
    return float(np.hypot(latitude - site.latitude, eastward))


def launch_row(pressure_hpa: Floats, temperature_c: Floats) -> int | None:
    """An ascent's lowest measured level. Standard levels under the ground are listed too, with only a height."""
    measured_hpa = np.where(np.isnan(temperature_c), np.nan, pressure_hpa)
    return None if np.isnan(measured_hpa).all() else int(np.nanargmax(measured_hpa))
