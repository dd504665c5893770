"""RADFLUX from a table of measured minutes to the same table with its estimates."""

from dataclasses import fields

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skyhouse.python_models.arrays import Floats, Ints
from skyhouse.python_models.radflux.options import RadfluxOptions
from skyhouse.python_models.radflux.outputs import OUTPUT_COLUMNS, Column
from skyhouse.python_models.radflux.record import StationRecord
from skyhouse.python_models.radflux.retrieval import run_radflux
from skyhouse.python_models.radflux.stuck_sensors import STUCK_TESTS, stuck_minutes

_TYPES = {"float": pa.float64(), "code": pa.int16(), "flag": pa.bool_()}
_ZENITH = Column("float", 3)


def output_schema(minutes: pa.Schema) -> pa.Schema:
    measured = [field for field in minutes if field.name != "cos_zenith"]
    estimated = [pa.field(name, _TYPES[column.kind]) for name, column in OUTPUT_COLUMNS.items()]
    tests = [pa.field(name, pa.bool_()) for name in STUCK_TESTS.values()]
    return pa.schema([pa.field("year", pa.int16()), *measured, *tests, *estimated])


def retrieve_year(minutes: pa.Table, sun: pa.Table, year: int, longitude: float, options: RadfluxOptions) -> pa.Table:
    """The minutes of one calendar year in order of time, without stuck values. The others only inform the fits."""
    times = minutes["time_utc"].to_numpy()
    slots = _slots(minutes, sun)
    record = on_grid(minutes, sun, longitude)
    stuck = stuck_minutes(record)
    for name, is_stuck in stuck.items():
        getattr(record, name)[is_stuck] = np.nan
    estimates = run_radflux(record, options)

    rows = np.flatnonzero((times >= np.datetime64(str(year))) & (times < np.datetime64(str(year + 1))))
    rows = rows[np.argsort(slots[rows], kind="stable")]
    kept, kept_slots = minutes.take(rows), slots[rows]
    columns = dict(zip(kept.column_names, kept.columns, strict=True))
    columns["year"] = pa.repeat(pa.scalar(year, pa.int16()), len(rows))
    columns["solar_zenith_deg"] = _stored(kept["solar_zenith_deg"].to_numpy(), _ZENITH)
    for name, test in STUCK_TESTS.items():
        columns[test] = pc.if_else(kept[name].is_valid(), ~stuck[name][kept_slots], None)
        columns[name] = pc.if_else(columns[test], kept[name], None)
    return pa.table(
        columns | {name: _stored(estimates[name][kept_slots], kind) for name, kind in OUTPUT_COLUMNS.items()}
    )


def _slots(minutes: pa.Table, sun: pa.Table) -> Ints:
    return (minutes["time_utc"].to_numpy() - np.datetime64(sun["time_utc"][0].as_py())) // np.timedelta64(1, "m")


def on_grid(minutes: pa.Table, sun: pa.Table, longitude: float) -> StationRecord:
    """Lay the measured rows over the sun's complete grid."""
    slots = _slots(minutes, sun)
    grid = {name: np.array(sun[name].to_numpy()) for name in ("time_utc", "cos_zenith", "earth_sun_distance_au")}
    grid["step_minutes"] = np.zeros(len(sun), np.int64)
    for field in fields(StationRecord):
        if field.name != "time_utc" and field.name in minutes.column_names:
            grid.setdefault(field.name, np.full(len(sun), np.nan))[slots] = minutes[field.name].to_numpy()
    return StationRecord(longitude=longitude, **grid)


def _stored(values: Floats, column: Column) -> pa.Array:
    """Rounded to what is meaningful, which also lets the database compress it well."""
    return pa.array(np.round(values, column.decimals), from_pandas=True).cast(_TYPES[column.kind])
