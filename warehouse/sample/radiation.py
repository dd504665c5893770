"""Simulated radiation files, and the cloud history behind them."""

import gzip
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from skyhouse.python_models.arrays import Floats
from skyhouse.python_models.simulation.radiation import SENSOR_NOISE, Simulation
from skyhouse.python_models.simulation.weather import Station
from skyhouse.warehouse.sample.radiation_formats import FORMATS, Month
from skyhouse.warehouse.sample.radiation_stations import STATIONS


def write_radiation(
    folder: Path,
    station: str | Station,
    first_day: date | str,
    last_day: date | str,
    *,
    file_format: str = "bsrn_archive",
    seed: int = 0,
    step_minutes: int = 1,
    edition: int = 1,
    trend_per_decade: float = 0,
    gaps: bool = True,
    observer_reports: bool = False,
    compress: bool = False,
) -> list[Path]:
    """Write the UTC days from `first_day` to `last_day`, both included, and return the files in time order.

    Each later `edition` is a corrected file: it has a higher version number and 1 W/m2 more LWD.
    """
    first, last = np.datetime64(first_day, "D"), np.datetime64(last_day, "D")
    if last < first:
        raise ValueError(f"the last day, {last}, is before the first, {first}")
    if file_format not in FORMATS:
        raise ValueError(f"unknown format {file_format!r}; choose from {', '.join(FORMATS)}")
    if step_minutes < 1 or 60 % step_minutes:
        raise ValueError(f"a step of {step_minutes} minutes does not divide the hour")
    if observer_reports and file_format != "bsrn_archive":
        raise ValueError("only bsrn_archive files can hold observer reports")

    simulation = Simulation(_station(station), seed, trend_per_decade, gaps)
    # NOAA labels an interval by its end, the others by its start.
    label_delay = step_minutes if file_format == "noaa_gml_daily" else 0
    folder.mkdir(parents=True, exist_ok=True)
    paths = []
    for month in np.arange(first, last.astype("datetime64[M]") + 1, dtype="datetime64[M]"):
        minutes = np.arange(max(first, month), min(last + 1, month + 1), dtype="datetime64[m]")
        values = {
            name: column.reshape(-1, step_minutes).mean(axis=1)
            for name, column in simulation.minutes(minutes - label_delay).items()
        }
        values["lwd_w_m2"] += edition - 1
        logged = np.isfinite([values[sensor] for sensor in SENSOR_NOISE]).any(axis=0)
        if not logged.any():
            continue
        report_times = minutes[::180]
        oktas = zip(pd.DatetimeIndex(report_times), simulation.observed_oktas(report_times), strict=True)
        rows = Month(
            simulation.station,
            edition,
            pd.DatetimeIndex(minutes[::step_minutes][logged]),
            {name: column[logged] for name, column in values.items()},
            dict(oktas) if observer_reports else {},
        )
        for name, content in FORMATS[file_format](rows):
            paths.append(folder / (f"{name}.gz" if compress else name))
            paths[-1].write_bytes(gzip.compress(content, compresslevel=1, mtime=0) if compress else content)
    return paths


def true_cover(station: str | Station, times: ArrayLike, *, seed: int = 0, trend_per_decade: float = 0) -> Floats:
    """The share of the sky under cloud in the minutes that start at the given UTC times."""
    return Simulation(_station(station), seed, trend_per_decade).true_cover(np.asarray(times, "datetime64[m]"))


def _station(station: str | Station) -> Station:
    if isinstance(station, Station):
        return station
    if station not in STATIONS:
        raise ValueError(f"no simulated station {station!r}; choose from {', '.join(STATIONS)}, or pass a Station")
    return STATIONS[station]
