"""Records with a known sky, and ways to degrade and compare records."""

from dataclasses import fields, replace

import numpy as np

from skyhouse.python_models.radflux.record import StationRecord

MEASURED = [field.name for field in fields(StationRecord)][5:]
SHORTWAVE = ["swd_w_m2", "dni_w_m2", "dif_w_m2"]


def ideal_record(start, days, latitude, longitude=0.0, is_overcast=lambda day: day < 0, scale_w_m2=1100):
    """Clear skies that follow the method's own model exactly, and overcast at the chosen fractional days.

    Clear: SWD = scale mu^1.15, diffuse ratio = 0.09 mu^-0.6, Brutsaert's coefficient 1.5 at 253.15 K and 80%.
    """
    minute = np.arange(-1440, (days + 1) * 1440)
    time = np.datetime64(start, "m") + minute
    day_of_year = (time - np.datetime64(start[:4])) / np.timedelta64(1, "D")
    declination = np.radians(-23.44) * np.cos(2 * np.pi * (day_of_year + 10) / 365.25)
    hour_angle, phi = np.radians(minute / 4 + longitude - 180), np.radians(latitude)
    mu = np.sin(phi) * np.sin(declination) + np.cos(phi) * np.cos(declination) * np.cos(hour_angle)
    sun, overcast = np.maximum(mu, 1e-6), is_overcast(minute / 1440)
    swd = scale_w_m2 * sun**1.15 * np.where(overcast, 0.3, 1)
    dif = swd * np.where(overcast, 1, np.minimum(0.09 * sun**-0.6, 1))
    values = swd, (swd - dif) / sun, dif, 0.8 * swd, np.where(overcast, 228, 160.85), 230, 253.15, 80
    has_row = (minute >= 0) & (minute < days * 1440)
    measured = (np.where(has_row, value, np.nan) for value in values)
    return StationRecord(longitude, time, mu, np.ones(mu.size), has_row.astype(int), *measured)


def hidden(record, names, where=True):
    return replace(record, **{name: np.where(where, np.nan, getattr(record, name)) for name in names})


def cut(record, start, stop):
    """The minutes from one midnight's index to another's, with an empty day at each end."""
    minute = np.arange(record.time_utc.size)
    record = hidden(record, MEASURED, (minute < start) | (minute >= stop))
    arrays = {name: values[start - 1440 : stop + 1440] for name, values in vars(record).items() if name != "longitude"}
    return replace(record, **arrays)


def averaged(record, step):
    """The record as a logger with a longer step would have kept it."""
    changed = {"step_minutes": np.where(np.arange(record.time_utc.size) % step, 0, record.step_minutes * step)}
    for name in [*MEASURED, "cos_zenith"]:
        changed[name] = record.cos_zenith.copy() if name == "cos_zenith" else np.full(record.time_utc.size, np.nan)
        changed[name][::step] = getattr(record, name).reshape(-1, step).mean(axis=1)
    return replace(record, **changed)


def label_agreement(first, second):
    """The share of minutes with both fractions on which they give the same sky condition."""
    both = ~np.isnan(first + second)
    first, second = ((fraction[both] >= 0.1).astype(int) + (fraction[both] > 0.9) for fraction in (first, second))
    return np.mean(first == second)


def rms(differences):
    return np.sqrt(np.nanmean(np.square(differences)))
