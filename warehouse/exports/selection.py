"""The rows that a user asks for: a mart, perhaps only for some stations and a period."""

import difflib
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

import numpy as np
from duckdb import ColumnExpression, ConstantExpression, DuckDBPyRelation

from skyhouse.warehouse.database import Connection
from skyhouse.warehouse.errors import SkyhouseError
from skyhouse.warehouse.exports.sites import find_site

BATCH_ROWS = 2**17

# Of each kind, the first that a mart has is the one filtered on.
_STATION_COLUMNS = ("station_code", "site_code", "test_station", "train_station")
_TIME_COLUMNS = ("time_utc", "start_utc", "sounding_time_utc", "local_date", "month_start")
_ISO_TIME = re.compile(r"[12]\d{3}(-\d\d(-\d\d([T ]\d\d(:\d\d){0,2})?)?)?")
# A mart's key is among its first columns.
_KEY_WIDTH = 4


@dataclass(frozen=True)
class Selection:
    mart: str
    rows: DuckDBPyRelation
    row_count: int
    descriptions: dict[str, str]
    """By column."""
    station_column: str | None
    time_column: str | None
    stations: list[str]
    """Those that have rows."""
    start_utc: datetime | None
    stop_utc: datetime | None
    """The first instant after the period."""

    def pieces(self) -> Iterator[DuckDBPyRelation]:
        """The rows by station and time. Sorting a station-year at a time keeps memory small."""
        station, time = self.station_column, self.time_column
        if station is None or time is None or len(self.rows.filter(f"{station} is null or {time} is null")):
            yield self.rows
            return
        spans = self.rows.aggregate(f"{station}, min({time}), max({time})", f"{station}, year({time})")
        order = ", ".join([time, *(f'"{name}"' for name in self.rows.columns[:_KEY_WIDTH])])
        for span in sorted(spans.fetchall()):
            code, first, last = map(ConstantExpression, span)
            is_in_span = (ColumnExpression(station) == code) & ColumnExpression(time).between(first, last)
            yield self.rows.filter(is_in_span).order(order)


def select(
    connection: Connection, mart: str, stations: Sequence[str] = (), start: str | None = None, end: str | None = None
) -> Selection:
    """Both ends of the period count whole, so the `end` 2021-03 includes all of March."""
    mart = _mart_name(connection, mart)
    query = """
        select column_name, coalesce(comment, '') from duckdb_columns() where schema_name = 'marts' and table_name = ?
    """
    descriptions = dict(connection.execute(query, [mart]).fetchall())
    station = next((name for name in _STATION_COLUMNS if name in descriptions), None)
    time = next((name for name in _TIME_COLUMNS if name in descriptions), None)
    start_utc = None if start is None else span_of(start)[0]
    stop_utc = None if end is None else span_of(end)[1]
    if start_utc and stop_utc and start_utc >= stop_utc:
        raise SkyhouseError(f"--start {start} is after --end {end}.")

    # Expressions rather than parameters, with which DuckDB would fetch every row at once.
    rows = connection.sql(f'from marts."{mart}"')
    if stations:
        if station is None:
            raise SkyhouseError(f"marts.{mart} is not by station. Leave out --station.")
        codes = [find_site(connection, name).code for name in stations]
        rows = rows.filter(ColumnExpression(station).isin(*map(ConstantExpression, codes)))
        if missing := set(codes) - set(_distinct(rows, station)):
            raise SkyhouseError(f"marts.{mart} has no rows for {', '.join(sorted(missing))}. See `skyhouse status`.")
    of_any_time = rows
    if start_utc or stop_utc:
        if time is None:
            raise SkyhouseError(f"marts.{mart} is not by time. Leave out --start and --end.")
        rows = rows.filter(ColumnExpression(time) >= ConstantExpression(start_utc or datetime.min))
        rows = rows.filter(ColumnExpression(time) < ConstantExpression(stop_utc or datetime.max))

    if not (row_count := len(rows)):
        if not len(of_any_time):
            raise SkyhouseError(f"marts.{mart} is empty. `skyhouse status` shows what is loaded.")
        [(first, last)] = of_any_time.aggregate(f"min({time}), max({time})").fetchall()
        raise SkyhouseError(f"marts.{mart} has no such rows in that period. They run from {first} to {last}.")
    found = _distinct(rows, station) if station else []
    return Selection(mart, rows, row_count, descriptions, station, time, found, start_utc, stop_utc)


def span_of(text: str) -> tuple[datetime, datetime]:
    """The start of a year, month, day or finer unit of UTC, and the start of the next."""
    if match := _ISO_TIME.fullmatch(text.strip().removesuffix("Z")):
        with suppress(ValueError):
            start = np.datetime64(match[0])
            return start.astype("datetime64[s]").item(), (start + 1).astype("datetime64[s]").item()
    raise SkyhouseError(f"{text!r} is not a time in UTC such as 2021, 2021-03, 2021-03-20 or 2021-03-20T12:00.")


def _mart_name(connection: Connection, name: str) -> str:
    marts = _distinct(connection.sql("from information_schema.tables where table_schema = 'marts'"), "table_name")
    mart = name.lower().removeprefix("marts.")
    if mart not in marts:
        offered = ", ".join(difflib.get_close_matches(mart, marts) or marts)
        raise SkyhouseError(f"There is no mart {name!r}. A station goes after --station. Marts include: {offered}.")
    return mart


def _distinct(rows: DuckDBPyRelation, column: str) -> list[str]:
    return sorted(value for (value,) in rows.select(column).distinct().fetchall() if value is not None)
