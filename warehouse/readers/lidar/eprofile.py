"""Level 2 netCDF files of the E-PROFILE network of ceilometers and automatic lidars."""

import re
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from skyhouse.python_models.arrays import Floats, Times
from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import InputFile, Position, ReadContext, Reader, Reading
from skyhouse.warehouse.readers.lidar.lists import list_column
from skyhouse.warehouse.readers.lidar.origin import claiming_site, lidar_site
from skyhouse.warehouse.readers.netcdf import open_netcdf, variable_names
from skyhouse.warehouse.readers.placing import site_code
from skyhouse.warehouse.simulated_mark import SIMULATED_MARK

if TYPE_CHECKING:
    from netCDF4 import Dataset, Variable

_BACKSCATTER = "attenuated_backscatter_0"
_DO_NOT_USE = 1
_BACKSCATTER_UNIT = re.compile(r"(?P<micro>(1e|10\^)-0?6\*?)?(1/\(m\*?sr\)|m\^?-1[.*]?sr\^?-1|sr\^?-1[.*]?m\^?-1)")


def _recognises(file: InputFile, context: ReadContext) -> bool:
    return _BACKSCATTER in variable_names(file)


def _read(file: InputFile, context: ReadContext) -> Reading:
    with open_netcdf(file) as dataset:
        attributes = {name: str(dataset.getncattr(name)).strip() for name in dataset.ncattrs()}
        ends = _times(dataset, "time")
        starts = _times(dataset, "start_time") if "start_time" in dataset.variables else ends
        backscatter = _by_time(dataset, _BACKSCATTER) * _backscatter_scale(dataset)
        if "quality_flag" in dataset.variables:
            # On single gates the flag only hides what lies 1 km above the instrument's own cloud bases.
            backscatter[(_by_time(dataset, "quality_flag") == _DO_NOT_USE).all(axis=-1)] = np.nan
        bases_m = _by_time(dataset, "cloud_base_height") if "cloud_base_height" in dataset.variables else None
        altitude_m = _values(dataset, "altitude")
        latitude, longitude, elevation_m, wavelength_nm = (
            _constant(dataset, name)
            for name in ("station_latitude", "station_longitude", "station_altitude", "l0_wavelength")
        )
    if backscatter.shape != (len(starts), len(altitude_m)) or not backscatter.size:
        raise RejectedFileError(f"{_BACKSCATTER} holds no profiles by time and altitude; download the file again")
    step_m = (altitude_m[-1] - altitude_m[0]) / max(len(altitude_m) - 1, 1)
    if not (step_m > 0 and np.allclose(np.diff(altitude_m), step_m, rtol=0.1)):
        raise RejectedFileError("the altitudes do not rise in even steps; download the file again")

    site = _site(context, attributes)
    shared = {
        "site_code": site,
        "channel": f"{attributes.get('instrument_type', 'lidar')} {attributes.get('instrument_id', '')}".strip(),
        "kind": "attenuated_backscatter",
        "wavelength_nm": wavelength_nm,
        "is_elastic": True,
        "zenith_deg": 0.0,
        "first_range_m": altitude_m[0] - elevation_m,
        "range_step_m": step_m,
    }
    columns = {name: pa.repeat(value, len(starts)) for name, value in shared.items()}
    columns |= {"time_utc": starts, "duration_s": (ends - starts).astype(np.int32), "signal": list_column(backscatter)}
    if bases_m is not None:
        columns["instrument_bases_m"] = list_column(bases[bases >= 0] for bases in bases_m)
    return Reading(
        {"lidar_signals": pa.table(columns)},
        positions=(Position(site, latitude, longitude, elevation_m, attributes.get("site_location")),),
        series=f"{site} {file.name}",
        is_simulated=any(SIMULATED_MARK in text for text in attributes.values()),
        credit=", ".join(filter(None, ["E-PROFILE (EUMETNET)", attributes.get("institution")])),
    )


def _site(context: ReadContext, attributes: dict[str, str]) -> str:
    """A lidar that nothing places goes with the observers' reports of its WMO station."""
    location, wigos_id, wmo_index = (
        attributes.get(name, "") for name in ("site_location", "wigos_station_id", "wmo_id")
    )
    town = location.split(",")[0]
    if site := claiming_site(context, location, town, wigos_id, wmo_index, attributes.get("title", "")):
        return site
    if not context.site_option and re.fullmatch(r"\d{5}", wmo_index) and int(wmo_index):
        return site_code(context, "observer_station", wmo_index)
    return lidar_site(context, town or wigos_id)


def _variable(dataset: "Dataset", name: str) -> "Variable":
    if name not in dataset.variables:
        raise RejectedFileError(f"the variable {name} is missing; load the complete E-PROFILE L2 file")
    return dataset[name]


def _values(dataset: "Dataset", name: str) -> Floats:
    return np.ma.filled(_variable(dataset, name)[...].astype(np.float64), np.nan)


def _constant(dataset: "Dataset", name: str) -> float:
    """Joining files along time repeats a constant for every profile."""
    values = np.unique(_values(dataset, name))
    if len(values) != 1 or not np.isfinite(values[0]):
        raise RejectedFileError(f"{name} must hold one number; load the files as E-PROFILE delivers them")
    return float(values[0])


def _by_time(dataset: "Dataset", name: str) -> Floats:
    """The network's short files have time as the last dimension, and its daily ones as the first."""
    values = _values(dataset, name)
    return values if dataset[name].dimensions[:1] == ("time",) else values.T


def _backscatter_scale(dataset: "Dataset") -> float:
    unit = str(getattr(dataset[_BACKSCATTER], "units", ""))
    if not (parts := _BACKSCATTER_UNIT.fullmatch(unit.lower().replace(" ", ""))):
        raise RejectedFileError(f"{_BACKSCATTER} is in {unit!r}; convert it to '1E-6*1/(m*sr)'")
    return 1e-6 if parts["micro"] else 1


def _times(dataset: "Dataset", name: str) -> Times:
    from netCDF4 import num2date

    counts = _values(dataset, name)
    try:
        times = num2date(counts, dataset[name].units, only_use_cftime_datetimes=False, only_use_python_datetimes=True)
        if np.isfinite(counts).all():
            return (np.array(times, "datetime64[ms]") + np.timedelta64(500, "ms")).astype("datetime64[s]")
    except (AttributeError, ValueError, OverflowError, TypeError):
        pass
    raise RejectedFileError(f"the variable {name} holds something other than times; download the file again")


READER = Reader("eprofile", version=2, recognises=_recognises, read=_read, precedence=1)
