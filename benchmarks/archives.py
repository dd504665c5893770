"""Simulated archives for the benchmarks of size."""

from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.measuring import WORK_FOLDER
from skyhouse.python_models.simulation.weather import Station
from skyhouse.warehouse.sample.radiation import write_radiation

POLAR_STATIONS = ("XBA", "XNY", "XDO", "XGV", "XSY", "XSP")


def simulated_years(stations: Iterable[str | Station], years: range) -> list[Path]:
    """A folder of gzipped station-to-archive files for each station and year."""
    with ProcessPoolExecutor() as pool:
        jobs = [pool.submit(_write_year, station, year) for station in stations for year in years]
        return [job.result() for job in jobs]


def _write_year(station: str | Station, year: int) -> Path:
    folder = WORK_FOLDER / "archive" / f"{getattr(station, 'code', station)}-{year}"
    if len(list(folder.glob("*.gz"))) < 12:
        write_radiation(folder, station, f"{year}-01-01", f"{year}-12-31", compress=True)
    return folder
