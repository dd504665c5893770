"""BSRN station-to-archive files: one station-month, named `sssMMYY.dat`."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa

from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import InputFile, Position, ReadContext, Reader, Reading
from skyhouse.warehouse.readers.observers.synop_groups import synop_table
from skyhouse.warehouse.readers.radiation.bsrn_records import Record, split_records
from skyhouse.warehouse.readers.radiation.bsrn_synop import read_reports
from skyhouse.warehouse.readers.radiation.minutes import Rows, ceilometer_table, radiation_table
from skyhouse.warehouse.readers.radiation.number_rows import DAMAGED, with_line_feeds
from skyhouse.warehouse.readers.radiation.stations import code_in_name, place
from skyhouse.warehouse.simulated_mark import SIMULATED_MARK

CREDIT = "Baseline Surface Radiation Network, station {} (Driemel et al. 2018, doi:10.5194/essd-10-1491-2018)"

_OPENING = re.compile(rb"(\xef\xbb\xbf)?\s*\*[CU]0001[ \t]*[\r\n]", re.IGNORECASE)
_MONTH_LINE = re.compile(rb"\s*\d+ +(0?[1-9]|1[0-2]) +((?:19|20)\d\d) +(-?\d+)\s")
_POSITION_LINE = re.compile(rb"^ *(\d*\.\d+) +(\d*\.\d+) +(-?\d+)\b", re.MULTILINE)
# Each flux has four fields: mean, standard deviation, minimum and maximum.
_BASIC_FIELDS = {
    "swd_w_m2": 2,
    "dni_w_m2": 6,
    "dif_w_m2": 10,
    "lwd_w_m2": 14,
    "air_temperature_c": 18,
    "relative_humidity_pct": 19,
    "pressure_hpa": 20,
}
_UPWARD_FIELDS = {"swu_w_m2": 2, "lwu_w_m2": 6}
_CEILOMETER_FIELDS = {"cloud_amount_pct": 2, "cloud_base_m": 3}


def _recognises(file: InputFile, context: ReadContext) -> bool:
    return _OPENING.match(file.head) is not None


def _read(file: InputFile, context: ReadContext) -> Reading:
    content = with_line_feeds(file.content)
    records = split_records(content)
    if not (dated := _MONTH_LINE.match(records["0001"].body)):
        problem = "record 0001 must open with station number, month, year and version"
        raise RejectedFileError(f"{problem}; {DAMAGED}", records["0001"].first_line)
    month, year, version = map(int, dated.groups())
    if "0100" not in records:
        raise RejectedFileError(f"the file ends without record 0100; {DAMAGED}", content.count(b"\n"))
    rows = records["0100"].rows(year, month, _BASIC_FIELDS, fields_per_line=(10, 11))
    station = place(context, code_in_name(file.name, r"(0[1-9]|1[0-2])\d\d"), _position(records.get("0004")))
    code = station.station_code
    if "0300" in records:
        rows = _joined(rows, records["0300"].rows(year, month, _UPWARD_FIELDS))
    minutes, notes = radiation_table(station, rows)
    cloud_tables, cloud_notes = _cloud_tables(records, station, year, month)
    last = minutes["time_utc"][-1].as_py()
    if np.datetime64(last, "h") + 1 < np.datetime64(f"{year}-{month:02}") + 1:
        early = f"the measurements end early, at {last:%Y-%m-%d %H:%M}"
        if not content.endswith(b"\n") and (last.hour, last.minute) < (23, 50):
            remedy = f"{DAMAGED} (if it is an excerpt, end it with a line break)"
            raise RejectedFileError(f"{early}, on an unfinished line; {remedy}", content.count(b"\n") + 1)
        notes.append(early)
    return Reading(
        {"radiation_minutes": minutes, **cloud_tables},
        positions=(station,),
        series=f"{code} {year}-{month:02}",
        edition=max(version, 0),
        is_simulated=SIMULATED_MARK.encode() in content[: records["0100"].start],
        credit=CREDIT.format(code),
        notes=(*cloud_notes, *notes),
    )


def _position(record: Record | None) -> Position | None:
    """Record 0004 counts latitude from the South Pole and longitude from the date line."""
    stated = record and _POSITION_LINE.search(record.body)
    if not stated:
        return None
    return Position("", round(float(stated[1]) - 90, 3), round(float(stated[2]) - 180, 3), float(stated[3]))


def _joined(basic: Rows, upward: Rows) -> Rows:
    """Both records' rows. Where their times differ they are stacked, and merged by minute later."""
    if np.array_equal(basic.times, upward.times):
        return replace(basic, values={**basic.values, **upward.values})
    count = len(basic.times)
    before, after = np.full(count, np.nan), np.full(len(upward.times), np.nan)
    return Rows(
        np.concatenate([basic.times, upward.times]),
        {name: np.concatenate([column, after]) for name, column in basic.values.items()}
        | {name: np.concatenate([before, column]) for name, column in upward.values.items()},
        lambda row: basic.line_of(row) if row < count else upward.line_of(row - count),
    )


def _cloud_tables(
    records: dict[str, Record], station: Position, year: int, month: int
) -> tuple[dict[str, pa.Table], list[str]]:
    """Records 1000 and 1300. Their layouts vary by station, and an unknown one must not cost the month's radiation."""
    tables, notes = {}, []
    if "1000" in records:
        reports, unread = read_reports(records["1000"].body, year, month)
        if reports:
            tables["observer_reports"] = synop_table((station.station_code, *report) for report in reports)
        if unread:
            notes.append(f"observer reports in record 1000 that are garbled or of an unknown layout: {unread} left out")
    if "1300" in records and records["1300"].body.strip():
        try:
            rows = records["1300"].rows(year, month, _CEILOMETER_FIELDS)
            tables["ceilometer_minutes"] = ceilometer_table(station, rows)
        except RejectedFileError as error:
            notes.append(f"the ceilometer's record 1300 was left out: {error}")
    return tables, notes


READER = Reader("bsrn_archive", version=2, recognises=_recognises, read=_read, precedence=40)
