"""The three ways to lay lidar profiles out in a table, each read into one row per time and height."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from skyhouse.python_models.arrays import Floats
from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.delimited import Table
from skyhouse.warehouse.readers.spellings import CellError, StatedTimes, parse_numbers, parse_times

# Each pattern must match the start of a column's name, up to the end of a word.
TIME = r"(utc |local |start )?(date ?time|timestamp|time)"
DATE = r"date$"
HEIGHT = r"(height|range(?![ -]corr)|altitude|alt|distance|z|h)"
SIGNALS = {
    "attenuated_backscatter": r"(attenuated backscatter|att backscatter|beta att|backscatter|beta)",
    "range_corrected": r"(range[ -]corrected|rcs|pr2)",
    "power": r"((lidar |raw )?(signal|return|power)|(photon )?counts|intensity)",
}
M44 = r"m ?44"
_FILL_VALUES = (-999, -999.9, -9999)
_GATE_NAME = re.compile(r"(-?\d+(?:[.,]\d+)?) ?(k?m)?")
_TIME_NAME = re.compile(r".*\d[-/.].*\d:\d\d.*|\d{10}")
_MIN_GATE_COLUMNS = 20


@dataclass(frozen=True)
class Cells:
    """One value of each array for each time and height."""

    times: StatedTimes
    time_name: str
    heights: Floats
    height_name: str
    signal: Floats
    signal_name: str
    m44: Floats | None = None
    wavelength_nm: Floats | None = None


def named(names: list[str], pattern: str) -> list[str]:
    return [name for name in names if re.match(rf"{pattern}\b", name)]


def layout_of(names: list[str]) -> Callable[[Table], Cells] | None:
    """The function that reads a table with this header, if it is one of profiles."""
    has_time, has_height = named(names, TIME) or named(names, DATE), named(names, HEIGHT)
    if has_time and has_height and any(named(names, pattern) for pattern in SIGNALS.values()):
        return _row_for_each_gate
    if has_time and sum(bool(_GATE_NAME.fullmatch(name)) for name in names) >= _MIN_GATE_COLUMNS:
        return _column_for_each_height
    if has_height and any(map(_TIME_NAME.fullmatch, names)):
        return _column_for_each_time
    return None


def only_column(table: Table, pattern: str) -> str | None:
    names = named(table.header.names, pattern)
    if len(names) > 1:
        raise RejectedFileError(
            f"the columns {names[0]!r} and {names[1]!r} may mean the same; keep one", table.header.line
        )
    return names[0] if names else None


def _row_for_each_gate(table: Table) -> Cells:
    height = only_column(table, HEIGHT) or ""
    signal = next(filter(None, (only_column(table, pattern) for pattern in SIGNALS.values())))
    m44, wavelength = (only_column(table, pattern) for pattern in (M44, "wavelength"))
    return Cells(
        *_time_columns(table),
        heights=_heights(table, height),
        height_name=height,
        signal=_numbers(table, signal),
        signal_name=signal,
        m44=_numbers(table, m44) if m44 else None,
        wavelength_nm=_numbers(table, wavelength) if wavelength else None,
    )


def _column_for_each_height(table: Table) -> Cells:
    gates = [gate for name in table.header.names if (gate := _GATE_NAME.fullmatch(name))]
    heights = parse_numbers(pa.array([gate[1].replace(",", ".") for gate in gates])).to_numpy()
    (times, is_utc), time_name = _time_columns(table)
    return Cells(
        StatedTimes(np.tile(times, len(gates)), is_utc),
        time_name,
        heights=np.repeat(heights, len(table)),
        height_name=f"height {gates[0][2] or ''}",
        signal=np.concatenate([_numbers(table, gate[0]) for gate in gates]),
        signal_name=table.header.title,
    )


def _column_for_each_time(table: Table) -> Cells:
    height = only_column(table, HEIGHT) or ""
    names = [name for name in table.header.names[table.header.names.index(height) + 1 :] if name]
    try:
        times, is_utc = parse_times(pa.array(names))
    except CellError as error:
        raise RejectedFileError(f"the column name {names[error.row]!r} {error}", table.header.line) from None
    return Cells(
        StatedTimes(np.repeat(times, len(table)), is_utc),
        time_name="",
        heights=np.tile(_heights(table, height), len(names)),
        height_name=height,
        signal=np.concatenate([_numbers(table, name) for name in names]),
        signal_name=table.header.title,
    )


def _time_columns(table: Table) -> tuple[StatedTimes, str]:
    names = [name for pattern in (DATE, TIME) if (name := only_column(table, pattern))]
    return table.times(*names), " ".join(names)


def _heights(table: Table, name: str) -> Floats:
    heights = _numbers(table, name)
    table.require(name, np.isfinite(heights), "is not a height; fill it in or delete the row")
    return heights


def _numbers(table: Table, name: str) -> Floats:
    values = table.numbers(name).to_numpy(zero_copy_only=False)
    return np.where(np.isin(values, _FILL_VALUES), np.nan, values)
