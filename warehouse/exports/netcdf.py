"""One station's minutes as a CF time series."""

from pathlib import Path
from typing import Any

import netCDF4
import numpy as np

from skyhouse.warehouse.errors import SkyhouseError
from skyhouse.warehouse.exports.netcdf_variables import VARIABLES, Flag, Quantity
from skyhouse.warehouse.exports.provenance import Provenance
from skyhouse.warehouse.exports.selection import BATCH_ROWS, Selection

_FILL_VALUES = {"f4": -9999, "i1": -127}
_CHUNK_ROWS = 2**15
# The library's default, for each of 40 variables, adds up to most of a gigabyte.
_CHUNK_CACHE_BYTES = 2**20
_TIME = {
    "standard_name": "time",
    "long_name": "Start of the averaging interval",
    "units": "seconds since 1970-01-01 00:00:00",
    "calendar": "standard",
    "axis": "T",
    "bounds": "time_bounds",
}
_POSITION = {
    "lat": {"standard_name": "latitude", "units": "degrees_north"},
    "lon": {"standard_name": "longitude", "units": "degrees_east"},
    "alt": {"standard_name": "surface_altitude", "units": "m"},
}
_REFERENCES = "RADFLUX, after Long and Ackerman (2000), Long et al. (2006) and Long and Turner (2008)"


def write_netcdf(selection: Selection, provenance: Provenance, path: Path) -> None:
    if selection.mart != "sky_minutes":
        raise SkyhouseError(f"netCDF is for sky_minutes. Export {selection.mart} as .parquet or .csv.")
    if len(selection.stations) > 1:
        raise SkyhouseError(f"A netCDF file holds one station. Give --station one of {', '.join(selection.stations)}.")
    try:
        with netCDF4.Dataset(path, "w") as dataset:
            _describe(dataset, selection, provenance)
            _fill(dataset, selection)
    except RuntimeError as error:  # How the library reports a full disk.
        raise OSError(error) from error


def _describe(dataset: netCDF4.Dataset, selection: Selection, provenance: Provenance) -> None:
    [site] = provenance.sites
    title = f"{'Simulated radiation' if site.is_simulated else 'Radiation'} and cloud cover at {site.label}"
    dataset.setncatts(
        {"Conventions": "CF-1.8", "featureType": "timeSeries", "title": title, "references": _REFERENCES}
        | provenance.attributes
    )
    station = dataset.createVariable("station", str)
    station.setncatts({"cf_role": "timeseries_id", "long_name": "Station code"})
    station[...] = np.array(site.code, object)
    coordinates = [station.name]
    for name, value in {"lat": site.latitude, "lon": site.longitude, "alt": site.elevation_m}.items():
        if value is not None:
            dataset.createVariable(name, "f8").setncatts(_POSITION[name])
            dataset[name][...] = value
            coordinates.append(name)

    dataset.createDimension("time", selection.row_count)
    dataset.createDimension("bound", 2)
    _add_series(dataset, "time", "f8", _TIME)
    _add_series(dataset, "time_bounds", "f8", {}, ("time", "bound"))
    for name, variable in VARIABLES.items():
        attributes = _attributes(variable, selection.descriptions[variable.column])
        data_type = "i1" if isinstance(variable, Flag) else "f4"
        _add_series(dataset, name, data_type, attributes | {"coordinates": " ".join(coordinates)})


def _attributes(variable: Quantity | Flag, description: str) -> dict[str, Any]:
    attributes = {"long_name": variable.long_name or description, "skyhouse_column": variable.column}
    if isinstance(variable, Flag):
        values = np.array(list(variable.meanings), "i1")
        return attributes | {"flag_values": values, "flag_meanings": " ".join(variable.meanings.values())}
    if variable.standard_name:
        attributes["standard_name"] = variable.standard_name
    return attributes | {"units": variable.units}


def _add_series(
    dataset: netCDF4.Dataset, name: str, data_type: str, attributes: dict[str, Any], shape: tuple[str, ...] = ("time",)
) -> None:
    dataset.createVariable(
        name,
        data_type,
        shape,
        compression="zlib",
        complevel=1,
        chunksizes=[min(len(dataset.dimensions[dimension]), _CHUNK_ROWS) for dimension in shape],
        chunk_cache=_CHUNK_CACHE_BYTES,
        fill_value=_FILL_VALUES.get(data_type),
    ).setncatts(attributes)


def _fill(dataset: netCDF4.Dataset, selection: Selection) -> None:
    columns = ["epoch(time_utc) as start_s", "epoch(time_utc + to_minutes(step_minutes)) as end_s"]
    for name, variable in VARIABLES.items():
        value, fill_value = variable.conversion.format(variable.column), dataset[name].getncattr("_FillValue")
        columns.append(f"coalesce(({value})::float, {fill_value}) as {name}")
    written = 0
    for piece in selection.pieces():
        for batch in piece.project(", ".join(columns)).to_arrow_reader(BATCH_ROWS):
            rows = slice(written, written + len(batch))
            dataset["time"][rows] = batch["start_s"].to_numpy()
            dataset["time_bounds"][rows] = np.column_stack([batch["start_s"], batch["end_s"]])
            for name in VARIABLES:
                dataset[name][rows] = batch[name].to_numpy()
            written = rows.stop
