"""A simulated site for the high-cloud half: ERA5-format profiles, observer reports and lidar soundings of one sky."""

from pathlib import Path

import numpy as np
import pandas as pd

from skyhouse.python_models.arrays import Mask, Times
from skyhouse.python_models.simulation.high_cloud import PRESSURES_HPA, Sky, simulate_sky
from skyhouse.warehouse.sample.lidar import write_lidar_sample
from skyhouse.warehouse.simulated_mark import SIMULATED_MARK

SITE_CODE = "simulated_site"
_LATITUDE, _LONGITUDE = 57.0, 85.0
# No WMO station has an index from this block.
_STATION = "00001"
SITE_TOML = f"""
[sites.{SITE_CODE}]
name = "Simulated site"
latitude = {_LATITUDE}
longitude = {_LONGITUDE}
elevation_m = 120
observer_station = "{_STATION}"
"""
_FIRST_DAY = np.datetime64("2010-01-01T00", "s")
_TERMS_A_DAY = 8
_STANDARD_GRAVITY_M_S2 = 9.80665


def site_sky(days: int, seed: int = 0) -> tuple[Times, Sky]:
    """The synoptic terms and the true sky behind the files."""
    times = _FIRST_DAY + np.arange(days * _TERMS_A_DAY) * np.timedelta64(24 // _TERMS_A_DAY, "h")
    return times, simulate_sky(times, _LONGITUDE, np.random.default_rng(seed))


def write_high_cloud_site(
    folder: Path,
    days: int = 240,
    soundings: int = 240,
    seed: int = 0,
    shuffles_reports: bool = False,
    beam_miss_share: float = 0,
) -> list[Path]:
    """Write the files of the site that `SITE_TOML` describes. 5,100 days give about the study's 26,000 usable reports.

    `shuffles_reports` deals the reports to the wrong times, so that nothing can be learnt from them.
    `beam_miss_share` of the soundings look through a gap in the cirrus, so that only the observer sees it.
    """
    folder.mkdir(parents=True, exist_ok=True)
    times, sky = site_sky(days, seed)
    rng = np.random.default_rng([seed, 1])
    years = times.astype("datetime64[Y]")
    paths = [_write_era5(folder / f"simulated_era5_{year}.nc", times, sky, years == year) for year in np.unique(years)]
    report_times = rng.permutation(times) if shuffles_reports else times
    paths.append(_write_reports(folder / "simulated_reports.csv", report_times, sky))
    if soundings:
        terms = np.sort(rng.choice(len(times), soundings, replace=False))
        sounded = times[terms] + rng.integers(-25, 26, soundings) * np.timedelta64(1, "m")
        is_in_beam = sky.has_high_cloud[terms] & (np.random.default_rng([seed, 2]).random(soundings) >= beam_miss_share)
        paths += write_lidar_sample(folder, SITE_CODE, sounded, is_in_beam, sky.is_hidden[terms], rng)
    return paths


def _write_era5(path: Path, times: Times, sky: Sky, rows: Mask) -> Path:
    """In the layout of the new Climate Data Store, on a single grid point."""
    from netCDF4 import Dataset

    axes = {
        "valid_time": ("seconds since 1970-01-01", times[rows].astype(np.int64)),
        "pressure_level": ("hPa", PRESSURES_HPA),
        "latitude": ("degrees_north", np.array([_LATITUDE])),
        "longitude": ("degrees_east", np.array([_LONGITUDE])),
    }
    fields = {
        "z": ("m**2 s**-2", sky.height_m * _STANDARD_GRAVITY_M_S2),
        "t": ("K", sky.temperature_k),
        "r": ("%", sky.humidity_pct),
        "u": ("m s**-1", sky.eastward_wind_m_s),
        "v": ("m s**-1", sky.northward_wind_m_s),
    }
    with Dataset(path, "w") as dataset:
        dataset.history = SIMULATED_MARK
        for name, (unit, values) in axes.items():
            dataset.createDimension(name, len(values))
            dataset.createVariable(name, values.dtype, name)[:] = values
            dataset[name].units = unit
        for name, (unit, values) in fields.items():
            dataset.createVariable(name, "f4", tuple(axes))[:] = values[rows, :, None, None]
            dataset[name].units = unit
    return path


def _write_reports(path: Path, times: Times, sky: Sky) -> Path:
    """In the layout of the study's table, with RIHMI-WDC's forms: 0 none, 1 cirrus, 8 hidden."""
    reports = {
        "Синоптический индекс станции": _STATION,
        "timestamp": times.astype(np.int64),
        "Общее количество облачности": sky.total_cloud_tenths,
        "HLC": np.where(sky.is_hidden, 8, sky.is_seen),
    }
    table = pd.DataFrame(reports).sort_values("timestamp").to_csv(index=False, lineterminator="\n")
    path.write_text(f"# {SIMULATED_MARK}\n{table}", encoding="utf-8")
    return path
