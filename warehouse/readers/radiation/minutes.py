"""From any format's columns to checked rows of `raw.radiation_minutes` and `raw.ceilometer_minutes`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from skyhouse.python_models.arrays import Floats, Ints, Mask, Times
from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import Position
from skyhouse.warehouse.readers.radiation.plausibility import check_clock, check_units
from skyhouse.warehouse.settings.csv_stations import LONGEST_STEP_MINUTES, TimeMark

# In the order of their bits in doubted_values.
QUANTITIES = (
    "swd_w_m2",
    "dni_w_m2",
    "dif_w_m2",
    "lwd_w_m2",
    "swu_w_m2",
    "lwu_w_m2",
    "air_temperature_c",
    "relative_humidity_pct",
    "pressure_hpa",
)
ZERO_CELSIUS_K = 273.15
_STEPS_AFTER_START = {"start": 0, "middle": 0.5, "end": 1}
_STEADY_ROWS = 30


@dataclass(frozen=True)
class Rows:
    """A file's rows in its own order, with NaN for a missing value."""

    times: Times
    values: Mapping[str, Floats]
    line_of: Callable[[int], int]
    doubted: Mapping[str, Mask] = field(default_factory=dict)


def radiation_table(
    station: Position,
    rows: Rows,
    time_marks: TimeMark = "start",
    step_minutes: int | None = None,
    unit_remedy: str | None = None,
    clock_remedy: str = "correct the times to UTC, or the position",
) -> tuple[pa.Table, list[str]]:
    """One row for each interval, labelled by its start, and notes on columns that were set aside.

    Rejects contradictory rows, wrong units and a wrong clock. Only a format without fixed units has a `unit_remedy`.
    """
    _require_rows(rows)
    steps = np.full(len(rows.times), step_minutes) if step_minutes else _steps_minutes(rows.times, time_marks)
    starts = rows.times - (60 * steps * _STEPS_AFTER_START[time_marks]).astype("timedelta64[s]")
    bits = np.zeros(len(starts))
    for name, is_doubted in rows.doubted.items():
        bits += (is_doubted & ~np.isnan(rows.values[name])) * 2 ** QUANTITIES.index(name)
    columns = {**rows.values, "doubted_values": bits, "step_minutes": steps.astype(float)}
    minutes, values = _one_row_a_minute(Rows(starts, columns, rows.line_of))
    doubted_values, steps = values.pop("doubted_values").astype(np.uint16), values.pop("step_minutes").astype(int)

    trusted = {
        name: np.where(doubted_values >> QUANTITIES.index(name) & 1, np.nan, column) if name in rows.doubted else column
        for name, column in values.items()
    }
    set_aside = check_units(trusted, unit_remedy)
    for name in set_aside:
        doubted_values[~np.isnan(values[name])] |= 1 << QUANTITIES.index(name)
    if "swd_w_m2" in trusted:
        check_clock(minutes.astype("datetime64[m]"), trusted["swd_w_m2"], station, clock_remedy)
    # Where a station shortened its step within the file, intervals must not overlap.
    steps = np.minimum(steps, np.diff(minutes, append=minutes[-1] + steps[-1])).astype(np.uint8)
    table = _table(station, minutes, {**values, "step_minutes": steps, "doubted_values": doubted_values})
    return table, list(set_aside.values())


def ceilometer_table(station: Position, rows: Rows) -> pa.Table:
    """The rows that hold a value. Negative values stand for missing ones."""
    _require_rows(rows)
    present = {name: np.where(column >= 0, column, np.nan) for name, column in rows.values.items()}
    minutes, values = _one_row_a_minute(Rows(rows.times, present, rows.line_of))
    return _table(station, minutes, values).filter(~np.isnan(list(values.values())).all(axis=0))


def usual_step_minutes(times: Times) -> int:
    """The commonest distance between rows."""
    gaps = np.rint(np.diff(np.sort(times.astype("datetime64[s]").astype(np.int64))) / 60)
    distances, counts = np.unique(gaps[gaps > 0], return_counts=True)
    return int(distances[counts.argmax()]) if len(distances) else 1


def _steps_minutes(times: Times, time_marks: TimeMark) -> Ints:
    """Each row's averaging length: the distance that the rows last kept steadily, at first the commonest one."""
    usual = usual_step_minutes(times)
    distinct, place_of_row = np.unique(times.astype("datetime64[s]").astype(np.int64), return_inverse=True)
    gaps = np.rint(np.diff(distinct) / 60).astype(np.int64)
    lengths = np.diff(np.flatnonzero(np.diff(gaps, prepend=-1)), append=len(gaps))
    is_steady = np.repeat(lengths >= _STEADY_ROWS, lengths) & (gaps > 0)
    last_steady = np.maximum.accumulate(np.where(is_steady, np.arange(len(gaps)), -1))
    steps = np.append(gaps, usual)[last_steady] if len(gaps) else np.array([usual])
    # The archives hold no longer means, so rows further apart are single minutes.
    steps[steps > LONGEST_STEP_MINUTES] = 1
    return np.pad(steps, (1, 0) if time_marks == "end" else (0, 1), mode="edge")[place_of_row]


def _require_rows(rows: Rows) -> None:
    if not len(rows.times):
        raise RejectedFileError("there are no measurements after the header; download the file again")
    if (impossible := np.isnat(rows.times)).any():
        problem = "there is no such date and time; correct it or download the file again"
        raise RejectedFileError(problem, rows.line_of(int(impossible.argmax())))


def _one_row_a_minute(rows: Rows) -> tuple[Ints, dict[str, Floats]]:
    """Minutes since 1970 in order, and their values. Rows of one minute are merged unless they disagree."""
    minutes = (rows.times.astype("datetime64[s]").astype(np.int64) + 29) // 60
    if (np.diff(minutes) > 0).all():
        return minutes, dict(rows.values)
    order = np.argsort(minutes, kind="stable")
    distinct, firsts, counts = np.unique(minutes[order], return_index=True, return_counts=True)
    merged = {name: np.fmax.reduceat(column[order], firsts) for name, column in rows.values.items()}
    for name, column in rows.values.items():
        if (disagrees := np.fmin.reduceat(column[order], firsts) < merged[name]).any():
            first, count = firsts[disagrees][0], counts[disagrees][0]
            raise RejectedFileError(
                f"the minute of line {rows.line_of(order[first])} comes again with another {name}; "
                "keep one row a minute",
                rows.line_of(order[first + count - 1]),
            )
    return distinct, merged


def _table(station: Position, minutes: Ints, columns: Mapping[str, np.ndarray]) -> pa.Table:
    return pa.table(
        {
            "station_code": pa.repeat(pa.scalar(station.station_code, pa.string()), len(minutes)),
            "time_utc": pa.array((minutes * 60_000_000).view("datetime64[us]")),
            **{name: pa.array(column, from_pandas=True) for name, column in columns.items()},
        }
    )
