"""Faults of a whole file, which would mislabel every minute: wrong units, and a clock that is hours off the sun.

A failing sensor is no such fault. The quality flags deal with it, so each test here asks for positive evidence of
one particular mistake.
"""

from collections.abc import Mapping

import numpy as np

from skyhouse.python_models.arrays import Floats, Times
from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import Position

# The range in which a column's values fall after each mistake.
_WRONG_UNITS = (
    ("air_temperature_c", 170, 340, "air temperature is in kelvin, but was read as Celsius"),
    ("air_temperature_c", -370, -210, "air temperature is in Celsius, but was read as kelvin"),
    ("air_temperature_c", 58, 130, "air temperature is in Fahrenheit, but was read as Celsius"),
    ("relative_humidity_pct", 0.02, 1.1, "relative humidity is a fraction, but was read as percent"),
    ("relative_humidity_pct", 200, 11_000, "relative humidity is in percent, but was read as a fraction"),
    ("pressure_hpa", 30_000, 110_000, "pressure is in Pa, but was read as hPa"),
    ("pressure_hpa", 30, 110, "pressure is in kPa, but was read as hPa"),
    ("pressure_hpa", 3000, 11_000, "pressure is in hPa, but was read as kPa"),
    ("pressure_hpa", 3, 11, "pressure is in hPa, but was read as Pa"),
    ("lwd_w_m2", 0.04, 0.7, "longwave radiation is in kW/m2, but was read as W/m2"),
    ("lwd_w_m2", 40_000, 700_000, "longwave radiation is in W/m2, but was read as kW/m2"),
)
_DISPENSABLE = ("relative_humidity_pct", "pressure_hpa")
_LEAST_RESTING_SAMPLES = 60
_MOST_SAMPLES = 5000
_BRIGHT_W_M2 = 50
_SHIFTS_H = np.arange(-11, 13)


def rough_cos_zenith(times: Times, position: Position) -> Floats:
    """The sun to about a degree, which is all that a test for errors of hours needs."""
    days = (times - np.datetime64("2000-01-01T12:00")) / np.timedelta64(1, "D")
    mean_longitude, anomaly = np.radians(280.46 + 0.985647 * days), np.radians(357.53 + 0.9856 * days)
    eccentricity_term = 0.0334 * np.sin(anomaly)
    declination = np.arcsin(0.3978 * np.sin(mean_longitude + eccentricity_term))
    equation_of_time = 0.043 * np.sin(2 * mean_longitude) - eccentricity_term
    hour_angle = 2 * np.pi * days + np.radians(position.longitude) + equation_of_time
    latitude = np.radians(position.latitude)
    return np.sin(latitude) * np.sin(declination) + np.cos(latitude) * np.cos(declination) * np.cos(hour_angle)


def check_units(values: Mapping[str, Floats], remedy: str | None) -> dict[str, str]:
    """Reject a file in which nearly all of a column lies where a wrong unit would put it.

    Returns, with a note each, the columns that a dead sensor explains as well: those that rest on a value, and
    humidity and pressure in a format that fixes its units, which has no `remedy`.
    """
    notes = {}
    for column, low, high, mistake in _WRONG_UNITS:
        sample = _thinned(values.get(column, np.empty(0)))
        sample = sample[~np.isnan(sample)]
        inside = sample[(sample >= low) & (sample <= high)]
        if len(inside) <= 0.95 * len(sample):
            continue
        evidence = f"{mistake} (that gives {column} = {np.median(inside):g})"
        is_resting = len(inside) >= _LEAST_RESTING_SAMPLES and len(np.unique(inside)) <= 2
        if not is_resting and (remedy or column not in _DISPENSABLE):
            raise RejectedFileError(f"{evidence}; {remedy or 'convert the column to the unit of this format'}")
        notes[column] = f"{column} is not used: either the sensor failed, or {evidence}"
    return notes


def check_clock(times: Times, swd_w_m2: Floats, position: Position, remedy: str) -> None:
    """Reject a file whose sunshine fits the sun only after a shift of the clock."""
    times, swd_w_m2 = _thinned(times), _thinned(swd_w_m2)
    times, swd_w_m2 = times[~np.isnan(swd_w_m2)], swd_w_m2[~np.isnan(swd_w_m2)]
    if (swd_w_m2 > _BRIGHT_W_M2).sum() < 30:
        return
    sun = rough_cos_zenith(times, position)
    shift_h = _shift_from_impossible_light(times, swd_w_m2, sun, position) or _shift_of_daily_peak(times, swd_w_m2, sun)
    if shift_h:
        raise RejectedFileError(
            f"the clock is about {abs(shift_h)} h {'behind' if shift_h > 0 else 'ahead of'} UTC, going by the sunshine "
            f"at latitude {position.latitude:g}, longitude {position.longitude:g}; {remedy}"
        )


def _shift_from_impossible_light(times: Times, swd_w_m2: Floats, sun: Floats, position: Position) -> int:
    """The shift, if there is one, that does away with light which the sun at that hour cannot give."""

    def count_impossible(cos_zenith: Floats) -> int:
        return int((swd_w_m2 > _BRIGHT_W_M2 + 1600 * np.maximum(cos_zenith + 0.02, 0)).sum())

    impossible = count_impossible(sun)
    if impossible < max(20, 0.01 * (swd_w_m2 > _BRIGHT_W_M2).sum()):
        return 0
    suns = {int(hours): rough_cos_zenith(times + np.timedelta64(hours, "h"), position) for hours in _SHIFTS_H}
    cures = [hours for hours, shifted in suns.items() if count_impossible(shifted) <= 0.05 * impossible]
    # A sensor with an offset, or stuck on one value, does not follow the shifted sun either.
    likeness = {hours: _correlation(swd_w_m2, np.maximum(suns[hours], 0)) for hours in cures}
    return max((hours for hours in cures if likeness[hours] > 0.5), key=likeness.__getitem__, default=0)


def _shift_of_daily_peak(times: Times, swd_w_m2: Floats, sun: Floats) -> int:
    """The lag of each hour's brightest values behind the sun. It needs no night, but a week to see past the weather."""
    hour = times.astype("datetime64[h]").astype(np.int64)
    if np.bincount(np.unique(hour) % 24, minlength=24).min() < 7:
        return 0
    hour_of_day = hour % 24
    pairs = np.stack([swd_w_m2, np.maximum(sun, 0)])
    in_each_hour = (np.sort(pairs[:, hour_of_day == each]) for each in range(24))
    brightest, highest = np.transpose([ranked[:, int(0.9 * ranked.shape[1])] for ranked in in_each_hour])
    # Within a few degrees of a pole the sun's daily swing is lost in the weather.
    if np.ptp(highest) < 0.15:
        return 0
    lag_h = np.angle(np.fft.rfft(brightest)[1] * np.fft.rfft(highest)[1].conj()) * 12 / np.pi
    shift_h = round(lag_h)
    return shift_h if abs(lag_h) > 1.5 and _correlation(np.roll(brightest, shift_h), highest) > 0.95 else 0


def _correlation(a: Floats, b: Floats) -> float:
    return float(np.corrcoef(a, b)[0, 1]) if np.ptp(a) and np.ptp(b) else 0


def _thinned(values: np.ndarray) -> np.ndarray:
    """An even sample, at a stride that does not keep step with values given every 2, 3, 5 or 10 minutes."""
    stride = len(values) // _MOST_SAMPLES + 1
    while np.gcd(stride, 30) > 1:
        stride += 1
    return values[::stride]
