"""NOAA GML's daily files after QCRad's screening, named `sss_YYYYMMDD.qdat`. They state no position."""

import re

import numpy as np

from skyhouse.warehouse.readers.contract import InputFile, ReadContext, Reader, Reading
from skyhouse.warehouse.readers.delimited import decode_text, head_text
from skyhouse.warehouse.readers.radiation.minutes import ZERO_CELSIUS_K, Rows, radiation_table
from skyhouse.warehouse.readers.radiation.noaa_daily import CREDIT
from skyhouse.warehouse.readers.radiation.number_rows import NumberRows, refuse_cut_last_line, with_line_feeds
from skyhouse.warehouse.readers.radiation.stations import code_in_name, place
from skyhouse.warehouse.readers.spellings import compose_times

_HEADER = re.compile(r"\s*date[ \t]+time[ \t].*\bbesw\b.*\bgsw\b.*", re.IGNORECASE)
_COLUMNS = {
    "gsw": "swd_w_m2",
    "dir": "dni_w_m2",
    "dif": "dif_w_m2",
    "lwdn": "lwd_w_m2",
    "swup": "swu_w_m2",
    "lwup": "lwu_w_m2",
    "ta": "air_temperature_c",
    "rh": "relative_humidity_pct",
    "prs": "pressure_hpa",
}


def _recognises(file: InputFile, context: ReadContext) -> bool:
    return _HEADER.match(head_text(file)[:1000]) is not None


def _read(file: InputFile, context: ReadContext) -> Reading:
    content = with_line_feeds(decode_text(file.content).encode())
    refuse_cut_last_line(content)
    header, _, body = content.lstrip().partition(b"\n")
    names = header.decode().lower().split()
    numbers = NumberRows(content, len(content) - len(body), len(content), (len(names),))
    present = [name for name in _COLUMNS if name in names]
    date, hhmm, *columns = numbers.columns([0, 1, *map(names.index, present)])
    times = compose_times(date // 10_000, date // 100 % 100, date % 100, hhmm // 100 * 60 + hhmm % 100)
    times[hhmm % 100 > 59] = np.datetime64("NaT")
    values = {
        _COLUMNS[name]: np.where(column <= -9999, np.nan, np.round(column - ZERO_CELSIUS_K * (name == "ta"), 6))
        for name, column in zip(present, columns, strict=True)
    }
    station = place(context, code_in_name(file.name, r"_\d{8}"), None)
    # The rows are those of the daily files, whose labels mark the end of the interval.
    table, notes = radiation_table(station, Rows(times, values, numbers.line), time_marks="end")
    series = f"{station.station_code} {times.min().astype('datetime64[D]')}"
    return Reading({"radiation_minutes": table}, positions=(station,), series=series, credit=CREDIT, notes=tuple(notes))


READER = Reader("noaa_qcrad", version=2, recognises=_recognises, read=_read, precedence=15)
