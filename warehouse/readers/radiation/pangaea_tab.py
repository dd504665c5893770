"""BSRN data sets as PANGAEA exports them: radiation, observers' SYNOP reports, or a ceilometer's cloud base."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skyhouse.python_models.arrays import Floats, Mask, Times
from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import InputFile, Position, ReadContext, Reader, Reading
from skyhouse.warehouse.readers.delimited import Table, decode_text, find_header, head_text, read_table
from skyhouse.warehouse.readers.observers.synop_groups import CloudCodes, synop_table
from skyhouse.warehouse.readers.radiation import bsrn_archive
from skyhouse.warehouse.readers.radiation.minutes import Rows, ceilometer_table, radiation_table
from skyhouse.warehouse.readers.radiation.number_rows import DAMAGED
from skyhouse.warehouse.readers.radiation.stations import code_in_name, is_station_code, place
from skyhouse.warehouse.simulated_mark import SIMULATED_MARK

_OPENING = "/* DATA DESCRIPTION"
_TIME = "Date/Time"
# Patterns for PANGAEA's short names and the BSRN Toolbox's long ones, in lower case.
_IN_WATTS = r"( ?[\[(] ?w|$)"
_IN_ANY_UNIT = r"( ?[\[(]|$)"
_DOWNWARD = {
    "swd_w_m2": r"(swd|short-wave downward \(global\) radiation)" + _IN_WATTS,
    "dni_w_m2": r"(dir|direct radiation)" + _IN_WATTS,
    "dif_w_m2": r"(dif|diffuse radiation)" + _IN_WATTS,
    "lwd_w_m2": r"(lwd|long-wave downward radiation)" + _IN_WATTS,
}
_UPWARD = {
    "swu_w_m2": r"(swu|short-wave upward \(reflex\) radiation)" + _IN_WATTS,
    "lwu_w_m2": r"(lwu|long-wave upward radiation)" + _IN_WATTS,
}
_AIR = {
    "air_temperature_c": r"(t2|ttt|air temperature|air temperature at 2 m height|temperature, air)" + _IN_ANY_UNIT,
    "relative_humidity_pct": r"(rh|relative humidity|humidity, relative)" + _IN_ANY_UNIT,
    "pressure_hpa": r"(popopopo|station pressure)" + _IN_ANY_UNIT,
}
_SYNOP = {
    "total_amount_code": r"(n|total cloud amount)( \[code\]|$)",
    "low_amount_code": r"(nh|low/middle cloud amount)( \[code\]|$)",
    "high_form_code": r"(ch|high cloud)( \[code\]|$)",
}
_CEILOMETER = {
    "cloud_amount_pct": r"(n|total cloud amount with instrument) \[%\]",
    "cloud_base_m": r"(cbh|cloud base height) \[m\]",
}
_PLACE_AND_TIME = r"date/time$|height \[|latitude$|longitude$|event$|station$"
_UNUSED_STATISTICS = r".*\b(std dev|standard deviation|min|minimum|max|maximum)\b|net\b"
# Doubtful, invalid, specially defined, below and above the range of the sensor.
_DOUBTING_FLAGS = "?/#<>"


def _recognises(file: InputFile, context: ReadContext) -> bool:
    """An export, or a table without the description that names its station, as the BSRN Toolbox writes."""
    if _OPENING in head_text(file)[:1000].upper():
        return True
    header = find_header(head_text(file), [_TIME])
    return (
        header is not None
        and ("station" in header.names or _code_in_name(file) is not None)
        and bool(_matching(header.names, _DOWNWARD | _UPWARD | _SYNOP | _CEILOMETER))
    )


def _read(file: InputFile, context: ReadContext) -> Reading:
    text = decode_text(file.content)
    table = read_table(text, [_TIME])
    description = table.header.title
    _check_size(table)
    citation = _entry(description, "Citation")
    if tower := re.search(r"measurements (at|in) \d+ ?m\b", citation):
        raise RejectedFileError(f"{tower[0]!r} are from a tower; load the station's basic measurements instead")
    station = _station(file, table, context)
    times = table.times(_TIME).values
    data_set, tables, notes = _tables(station, table, times)
    # A corrected data set is published under a new, higher number.
    number = re.search(r"PANGAEA\.(\d{1,9})", citation)
    first, last = np.array([times.min(), times.max()]).astype("datetime64[M]")
    return Reading(
        tables,
        positions=(station,),
        series=f"{station.station_code} {data_set} {first}" + (f" to {last}" if last > first else ""),
        edition=int(number[1]) if number else 0,
        is_simulated=SIMULATED_MARK in description,
        credit=citation or bsrn_archive.CREDIT.format(station.station_code),
        notes=tuple(notes),
    )


def _tables(station: Position, table: Table, times: Times) -> tuple[str, dict[str, pa.Table], list[str]]:
    """Which of a station's monthly data sets this is, its rows, and notes."""
    names = table.header.names
    if _matching(names, _DOWNWARD | _UPWARD):
        patterns = _DOWNWARD | _UPWARD | _AIR
        minutes, notes = radiation_table(station, _rows(table, times, patterns))
        expected = (name for name in names if re.match(f"{_PLACE_AND_TIME}|{_UNUSED_STATISTICS}|elevation$|$", name))
        if unread := set(names).difference(_matching(names, patterns).values(), expected):
            notes.append(f"columns that were not read: {', '.join(map(repr, sorted(unread)))}")
        data_set = "radiation" if _matching(names, _DOWNWARD) else "upward radiation"
        return data_set, {"radiation_minutes": minutes}, notes
    if "total_amount_code" in _matching(names, _SYNOP):
        return "SYNOP", {"observer_reports": _observer_table(station, table, times)}, []
    if _matching(names, _CEILOMETER):
        rows = _rows(table, times, _CEILOMETER)
        values = {name: np.where(rows.doubted[name], np.nan, column) for name, column in rows.values.items()}
        return "ceilometer", {"ceilometer_minutes": ceilometer_table(station, Rows(times, values, table.line))}, []
    problem = "no column holds radiation, total cloud amount or cloud base height"
    raise RejectedFileError(f"{problem}; load the station's basic measurements instead", table.header.line)


def _entry(description: str, key: str) -> str:
    """The first line of an entry, without the quotes and padding that a spreadsheet adds."""
    entry = re.search(rf'^"?{re.escape(key)}:(.*)', description, re.MULTILINE | re.IGNORECASE)
    return entry[1].strip('\t\r ,;|"') if entry else ""


def _check_size(table: Table) -> None:
    """The description counts the filled cells, other than those that say where and when."""
    size = re.match(r"(\d+) data points", _entry(table.header.title, "Size"))
    if size and (found := table.count_filled(but=_PLACE_AND_TIME)) < int(size[1]):
        shortfall = f"the table ends after {found} of the {size[1]} data points that the header states"
        remedy = f"{DAMAGED} (if you shortened it yourself, delete the header's Size line)"
        raise RejectedFileError(f"{shortfall}; {remedy}", table.line(len(table) - 1))


def _station(file: InputFile, table: Table, context: ReadContext) -> Position:
    event = _entry(table.header.title, "Event(s)")
    for column in filter(table.__contains__, ("station", "event")):
        labels = table.text(column).fill_null("")
        table.require(column, pc.equal(labels, labels[0]), "is a second station; split the file")
        event = labels[0].as_py() if not event.startswith(labels[0].as_py()) else event
    label = re.match(r"(\w*)(?: \((?!URI)(.*?)\))?", event)
    code, name = label.groups() if label else ("", None)
    latitude, longitude, elevation_m = (
        _coordinate(event, table, key) for key in ("latitude", "longitude", "elevation")
    )
    stated = None if latitude is None or longitude is None else Position("", latitude, longitude, elevation_m, name)
    return place(context, code if is_station_code(code) else _code_in_name(file), stated)


def _coordinate(event: str, table: Table, key: str) -> float | None:
    if stated := re.search(rf"{key}: (-?\d+(\.\d+)?)", event, re.IGNORECASE):
        return float(stated[1])
    return table.numbers(key)[0].as_py() if key in table else None


def _code_in_name(file: InputFile) -> str | None:
    return code_in_name(file.name, r"_((radiation|synop|expanded)_)?\d{4}-\d\d")


def _matching(names: list[str], patterns: dict[str, str]) -> dict[str, str]:
    """The first column of each quantity. A column without data that month is left out of the export."""
    return {key: name for key, pattern in patterns.items() for name in reversed(names) if re.match(pattern, name)}


def _rows(table: Table, times: Times, patterns: dict[str, str]) -> Rows:
    values, doubted = {}, {}
    for key, name in _matching(table.header.names, patterns).items():
        values[key], doubted[key] = _flagged_numbers(table, name)
    return Rows(times, values, table.line, doubted)


def _flagged_numbers(table: Table, name: str) -> tuple[Floats, Mask]:
    """Values, and whether a quality flag in front casts doubt on them. A star says only that quality is unknown."""
    cells = table.text(name)
    unflagged = pc.ascii_ltrim(cells, _DOUBTING_FLAGS)
    is_doubted = pc.not_equal(unflagged, cells).fill_null(False)
    bare = pc.ascii_ltrim(unflagged, "*")
    numbers = table.numbers(name, pc.if_else(pc.equal(bare, ""), None, bare))
    return numbers.to_numpy(zero_copy_only=False), is_doubted.to_numpy(zero_copy_only=False)


def _observer_table(station: Position, table: Table, times: Times) -> pa.Table:
    codes = {}
    for key, name in _matching(table.header.names, _SYNOP).items():
        values, is_doubted = _flagged_numbers(table, name)
        table.require(name, np.isnan(values) | np.isin(values, range(10)), "is not a SYNOP code from 0 to 9")
        codes[key] = pa.array(values, pa.uint8(), mask=is_doubted | np.isnan(values))
    reports = zip(times.tolist(), (CloudCodes(**row) for row in pa.table(codes).to_pylist()), strict=True)
    return synop_table((station.station_code, *report) for report in reports if report[1].total_amount_code is not None)


READER = Reader("pangaea_tab", version=2, recognises=_recognises, read=_read, precedence=30)
