"""Time the profile readers and their peers: `python benchmarks/read_profiles.py DATA_FOLDER`.

Needs `igra` and `siphon`. Each figure is the least CPU time of three runs, with the most memory that a run added.
"""

import io
import multiprocessing
import re
import resource
import sys
import tempfile
import time
import timeit
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import igra.read
import netCDF4  # noqa: F401  Imported late by the readers, and not to be counted as their memory.
import numpy as np
import pandas as pd
import xarray as xr
from siphon.simplewebservice.wyoming import WyomingUpperAir

from skyhouse.warehouse.readers.contract import InputFile, ReadContext, Reader
from skyhouse.warehouse.readers.profiles import era5, igra2, wyoming, wyoming_csv
from skyhouse.warehouse.settings import Settings
from skyhouse.warehouse.settings.sites import Site

FOLDER = Path(sys.argv[1]) / "high_cloud"
DAVOS = Site(latitude=46.8, longitude=9.8, elevation_m=1560)
CONTEXT = ReadContext(Settings(sites={"davos": DAVOS}))


def large_grid(path: Path) -> None:
    """Made up: 230 MB of values, compressed in chunks as by the new store."""
    axes = {
        "valid_time": pd.date_range("2020-01-01", periods=40, freq="3h"),
        "pressure_level": ("pressure_level", np.linspace(1000, 100, 37), {"units": "hPa"}),
        "latitude": np.arange(55, 35, -0.25),
        "longitude": np.arange(-10, 30, 0.25),
    }
    values = np.random.default_rng(0).integers(0, 16, (40, 37, 80, 160), np.uint8).astype(np.float32)
    grid = xr.Dataset({"t": (tuple(axes), values + 250), "u": (tuple(axes), values), "v": (tuple(axes), values)}, axes)
    grid.to_netcdf(
        path, encoding={name: {"zlib": True, "complevel": 1, "chunksizes": (10, 10, 40, 40)} for name in grid}
    )


def long_record(path: Path) -> None:
    """The real extract's first ascent, on each of 2,000 days."""
    with zipfile.ZipFile(FOLDER / "igra2/USM00070026-data.txt.zip") as archive:
        ascent = "#" + archive.read("USM00070026-data.txt").decode().split("#")[1]
    days = pd.date_range("2010-01-01", periods=2000)
    path.write_text("".join(f"{ascent[:13]}{day:%Y %m %d}{ascent[23:]}" for day in days))


def fine_ascent(path: Path) -> None:
    """Made up: a level every second."""
    seconds = np.arange(6000)
    columns = {"time": pd.date_range("2025-01-01 11:00", periods=len(seconds), freq="s"), "longitude": 9.8}
    columns |= {"latitude": 46.8, "pressure_hPa": 840 * np.exp(-seconds / 1400), "geopotential height_m": 5 * seconds}
    names = ("temperature_C", "dew point temperature_C", "wind direction_degree", "wind speed_m/s")
    pd.DataFrame(columns | dict.fromkeys(names, seconds % 300 / 10)).to_csv(path, index=False, float_format="%.1f")


def skyhouse(reader: Reader, path: Path) -> object:
    return reader.read(InputFile(path.name, path), CONTEXT)


def xarray(path: Path) -> object:
    with xr.open_dataset(path) as grid:
        return grid.sel(latitude=DAVOS.latitude, longitude=DAVOS.longitude, method="nearest").to_dataframe()


def pandas_read_fwf(path: Path) -> object:
    tables = re.findall(r"(?is)-\n( +\d.*?)</pre>", path.read_text())
    return pd.concat(pd.read_fwf(io.StringIO(table), widths=[7] * 11, header=None) for table in tables)


def siphon(path: Path) -> object:
    service = WyomingUpperAir()
    service._get_data_raw = lambda *_, **__: path.read_text()
    return service._get_data(None, "davos")


def igra_package(path: Path) -> object:
    return igra.read.ascii_to_dataframe(str(path))


def measure(label: str, job: Callable[[], object]) -> None:
    before_kb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    seconds = min(timeit.repeat(job, timer=time.process_time, repeat=3, number=1))
    added_mb = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before_kb) / 1000
    print(f"{label:52} {seconds:.3f} s {added_mb:4.0f} MB", flush=True)


def apart(function: Callable[..., object], *arguments: object) -> None:
    """In a process of its own, so that each peak of memory counts once."""
    process = multiprocessing.get_context("fork").Process(target=function, args=arguments)
    process.start()
    process.join()
    if process.exitcode:
        raise SystemExit(process.exitcode)


with tempfile.TemporaryDirectory() as scratch:
    grid, record, ascent = (Path(scratch, name) for name in ("large_grid.nc", "long_record.txt", "fine_ascent.csv"))
    for write, path in ((large_grid, grid), (long_record, record), (fine_ascent, ascent)):
        apart(write, path)
    for path, reader, peer in (
        (FOLDER / "era5/old_cds/PLEV_202001.nc", era5.READER, xarray),
        (grid, era5.READER, xarray),
        (FOLDER / "wyoming/moscow_27713/2019_01.html", wyoming.READER, pandas_read_fwf),
        (ascent, wyoming_csv.READER, siphon),
        (record, igra2.READER, igra_package),
    ):
        apart(measure, f"{path.name}: skyhouse", partial(skyhouse, reader, path))
        apart(measure, f"{path.name}: {peer.__name__}", partial(peer, path))
