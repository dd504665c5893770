"""The input of the retrieval."""

from dataclasses import dataclass

from skyhouse.python_models.arrays import Floats, Ints, Times


@dataclass(frozen=True)
class StationRecord:
    """One station on a complete one-minute grid of whole UTC days, with an empty day at each end.

    A missing or rejected value is NaN. The sun is given for every minute, at the middle of the averaging interval.
    """

    longitude: float
    time_utc: Times
    cos_zenith: Floats
    earth_sun_distance_au: Floats
    step_minutes: Ints
    """The averaging length of the row that starts at this minute, or 0 where none does."""
    swd_w_m2: Floats
    dni_w_m2: Floats
    dif_w_m2: Floats
    swu_w_m2: Floats
    lwd_w_m2: Floats
    lwu_w_m2: Floats
    air_temperature_k: Floats
    relative_humidity_pct: Floats
