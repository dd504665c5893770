"""ERA5 on pressure levels, as netCDF from the old or the new Climate Data Store, at each site's nearest grid point."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pyarrow as pa

from skyhouse.python_models.arrays import Floats, Mask, Times
from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import InputFile, ReadContext, Reader, Reading
from skyhouse.warehouse.readers.netcdf import open_netcdf, variable_names
from skyhouse.warehouse.readers.profiles.levels import TABLE, level_table, period
from skyhouse.warehouse.readers.profiles.places import degrees_from, wrapped
from skyhouse.warehouse.simulated_mark import SIMULATED_MARK

if TYPE_CHECKING:
    from netCDF4 import Dataset, Variable

# ERA5's name: the column, the unit, and the bounds of anything that the atmosphere can hold in that unit.
_VARIABLES = {
    "z": ("geopotential_m2_s2", "m**2 s**-2", -2e4, 6e5),
    "t": ("temperature_k", "K", 140, 350),
    "q": ("specific_humidity_kg_kg", "kg kg**-1", -1e-3, 0.06),
    "r": ("relative_humidity_pct", "%", -30, 250),
    "u": ("eastward_wind_m_s", "m s**-1", -250, 250),
    "v": ("northward_wind_m_s", "m s**-1", -250, 250),
}
_TIME_AXES = ("valid_time", "time")
_LEVEL_AXES = ("pressure_level", "level", "isobaricInhPa", "model_level", "hybrid")
_FINAL_EXPVER = 1
_NATIVE_STEP_DEG = 0.25
# A point any farther from a site has other weather. Every site has a nearer one on a grid of 2.5 degrees.
_NEAR_DEG = 2
_REQUEST = "request the data set reanalysis-era5-pressure-levels as netCDF"


class _Point(NamedTuple):
    indices: dict[str, int]
    distance_deg: float

    @property
    def source(self) -> str:
        return "era5" if self.distance_deg <= _NEAR_DEG else "era5_distant"


def _recognises(file: InputFile, context: ReadContext) -> bool:
    """Also ERA5 of the wrong kind, so that it is refused by name."""
    if file.head.startswith(b"GRIB") and file.head[7:8] in (b"\x01", b"\x02"):
        return True
    names = variable_names(file)
    if not ({"latitude", "longitude"} <= names and names.intersection(_TIME_AXES)):
        return False
    with open_netcdf(file) as dataset:
        is_grid = {"latitude", "longitude"} <= dataset.dimensions.keys()
    return is_grid or bool(names.intersection(_LEVEL_AXES) and names.intersection(_VARIABLES))


def _read(file: InputFile, context: ReadContext) -> Reading:
    if file.head.startswith(b"GRIB"):
        raise RejectedFileError(f"GRIB is not read; {_REQUEST}")
    with open_netcdf(file) as dataset:
        level_axis, pressures_hpa = _pressure_levels(dataset)
        names = [name for name in _VARIABLES if name in dataset.variables]
        if not names:
            raise RejectedFileError("it has no temperature, humidity, geopotential or wind; request those variables")
        if str(getattr(dataset[names[0]], "GRIB_stepType", "")).startswith("avg"):
            raise RejectedFileError(f"it holds averages, such as monthly means, not single times; {_REQUEST}")
        time_axis, times = _times(dataset)
        points = _grid_points(dataset, context)
        axes = ["expver", *dataset[time_axis].dimensions[:1], level_axis]
        expvers = dataset["expver"][...] if "expver" in dataset.variables else _FINAL_EXPVER
        # The old store gave final and preliminary data a slice each; the new one labels every time.
        is_preliminary = (np.asarray(expvers).astype(int) != _FINAL_EXPVER).reshape(
            (-1, 1, 1) if "expver" in dataset.dimensions else (1, -1, 1)
        )
        shape = (len(is_preliminary), len(times), len(pressures_hpa))
        tables = []
        for site, point in points.items():
            columns = {_VARIABLES[name][0]: _column(dataset[name], point.indices, axes, shape) for name in names}
            tables.append(_site_table(site, point.source, times, pressures_hpa, is_preliminary, columns))
        is_simulated = SIMULATED_MARK in str(dataset.__dict__)
    table = pa.concat_tables(tables)
    if not len(table):
        raise RejectedFileError(f"it has no values at {', '.join(points)}; download the file again")
    distant = [f"{site} ({point.distance_deg:.0f}°)" for site, point in points.items() if point.source != "era5"]
    contents = " ".join([*(f"{site} {point.source}" for site, point in points.items()), *names])
    return Reading(
        {TABLE: table},
        # Requests are split by variable, level and period, and such files complement each other.
        series=f"{contents} {period(times)} ({len(times)}) {np.sort(pressures_hpa).tolist()}",
        edition=table["is_preliminary"].combine_chunks().false_count,
        is_simulated=is_simulated,
        credit=None if is_simulated else "Copernicus Climate Change Service, ERA5, doi:10.24381/cds.bd0915c6",
        notes=(f"its nearest points are too far to predict cloud at {', '.join(distant)}",) if distant else (),
    )


def _pressure_levels(dataset: "Dataset") -> tuple[str, Floats]:
    axis = next((name for name in _LEVEL_AXES if name in dataset.variables), None)
    if axis is None:
        raise RejectedFileError(f"this is a single-level file, with no pressure levels; {_REQUEST}, 2 levels or more")
    units_per_hpa = {"hPa": 1, "millibars": 1, "millibar": 1, "mbar": 1, "Pa": 100}
    if (unit := str(getattr(dataset[axis], "units", ""))) not in units_per_hpa:
        raise RejectedFileError(f"this is a model-level file, and its levels are not pressures; {_REQUEST}")
    pressures_hpa = _floats(dataset[axis][...]).ravel() / units_per_hpa[unit]
    if not np.all((pressures_hpa >= 0.01) & (pressures_hpa <= 1100)):
        raise RejectedFileError(f"its levels are not pressures in {unit}; {_REQUEST}")
    return axis, pressures_hpa


def _times(dataset: "Dataset") -> tuple[str, Times]:
    from netCDF4 import num2date

    axis = next(name for name in _TIME_AXES if name in dataset.variables)
    try:
        dates = num2date(np.ravel(dataset[axis][...]), dataset[axis].units, only_use_cftime_datetimes=False)
        times = np.array(np.ma.asarray(dates).tolist(), dtype="datetime64[s]")
        if not np.datetime64("1900") < times.min() <= times.max() < np.datetime64("2200"):
            raise ValueError
    except (AttributeError, ValueError, OverflowError, TypeError):
        raise RejectedFileError(f"{axis!r} does not hold dates; download the file again") from None
    return axis, times


def _grid_points(dataset: "Dataset", context: ReadContext) -> dict[str, _Point]:
    """Each site's place on the two horizontal axes, for the sites within half a step of a grid point."""
    grid = {axis: _floats(dataset[axis][...]).ravel() for axis in ("latitude", "longitude")}
    points = {}
    for code, site in context.settings.sites.items():
        offsets_deg = {axis: np.abs(wrapped(values - getattr(site, axis))) for axis, values in grid.items()}
        if all(offsets_deg[axis].min(initial=360) <= _reach_deg(values) for axis, values in grid.items()):
            indices = {axis: int(offsets.argmin()) for axis, offsets in offsets_deg.items()}
            points[code] = _Point(indices, degrees_from(site, *(grid[axis][index] for axis, index in indices.items())))
    if not points:
        extent = ", ".join(f"{axis} {values.min():g} to {values.max():g}" for axis, values in grid.items())
        raise RejectedFileError(
            f"no known site lies in its grid ({extent}); "
            "add a [sites.CODE] table with latitude, longitude and elevation_m to skyhouse.toml"
        )
    return points


def _reach_deg(coordinates: Floats) -> float:
    steps_deg = np.abs(wrapped(np.diff(coordinates)))
    return (steps_deg.min() / 2 if len(steps_deg) else _NATIVE_STEP_DEG) + 1e-4


def _column(variable: "Variable", point: dict[str, int], axes: list[str], shape: tuple[int, ...]) -> Floats:
    """One grid point's values by version, time and level. Nothing else of the grid is read."""
    if extra := [
        a for a, n in zip(variable.dimensions, variable.shape, strict=True) if n > 1 and a not in (*axes, *point)
    ]:
        raise RejectedFileError(f"{variable.name!r} also varies along {extra[0]!r}; request the product 'reanalysis'")
    kept = [axis for axis in variable.dimensions if axis in axes]
    index = tuple(slice(None) if axis in axes else point.get(axis, 0) for axis in variable.dimensions)
    values = _floats(variable[index]).transpose([kept.index(axis) for axis in axes if axis in kept])
    if values.size != np.prod(shape):
        raise RejectedFileError(f"{variable.name!r} is not given at every time and level; {_REQUEST}")
    _, unit, lowest, highest = _VARIABLES[variable.name]
    if len(wrong := values[(values < lowest) | (values > highest)]):
        raise RejectedFileError(f"{variable.name!r} holds {wrong[0]:g}, so it is not in {unit}; load the original file")
    return values.reshape(shape)


def _site_table(
    site: str, source: str, times: Times, pressures_hpa: Floats, preliminary: Mask, values: dict[str, Floats]
) -> pa.Table:
    has_value = np.any([~np.isnan(column) for column in values.values()], axis=0)
    for column, limit, problem in (
        # Even the driest troposphere holds more than 1.5 % somewhere, and 700 hPa never lies below 1,000 m.
        ("relative_humidity_pct", 1.5, "'r' is a fraction, not a percentage"),
        ("geopotential_m2_s2", 15_000, "'z' is a height, not a geopotential"),
    ):
        troposphere = values.get(column, np.empty((0, len(pressures_hpa))))[
            ..., (pressures_hpa >= 200) & (pressures_hpa <= 700)
        ]
        if (known := troposphere[~np.isnan(troposphere)]).size > 1 and known.max() < limit:
            raise RejectedFileError(f"{problem}; load the original file")
    columns = values | {"pressure_hpa": pressures_hpa, "is_preliminary": preliminary}
    return level_table(
        site,
        source,
        np.broadcast_to(times[:, None], has_value.shape)[has_value],
        {name: np.broadcast_to(column, has_value.shape)[has_value] for name, column in columns.items()},
    )


def _floats(values: np.ndarray) -> Floats:
    return np.ma.filled(np.ma.asarray(values, dtype=np.float64), np.nan)


READER = Reader("era5", 2, _recognises, _read)
