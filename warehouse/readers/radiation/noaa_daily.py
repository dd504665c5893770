"""NOAA GML daily files, baseline and SURFRAD: one UTC day, named `sssYYDDD.dat`."""

import re
from dataclasses import replace

import numpy as np

from skyhouse.python_models.arrays import Floats, Times
from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import InputFile, Position, ReadContext, Reader, Reading
from skyhouse.warehouse.readers.delimited import decode_text, head_text
from skyhouse.warehouse.readers.radiation.minutes import Rows, radiation_table
from skyhouse.warehouse.readers.radiation.number_rows import DAMAGED, NumberRows, first_width, with_line_feeds
from skyhouse.warehouse.readers.radiation.plausibility import rough_cos_zenith
from skyhouse.warehouse.readers.radiation.stations import code_in_name, place
from skyhouse.warehouse.readers.spellings import compose_times
from skyhouse.warehouse.simulated_mark import SIMULATED_MARK

CREDIT = "NOAA Global Monitoring Laboratory"

_HEADER = re.compile(
    r"(?:.*\n){0,5}?(?P<name>.*\S.*)\n\s*(?P<latitude>-?\d+\.\d*)[ \t]+(?P<longitude>-?\d+\.\d*)[ \t]+"
    r"(?P<elevation>-?\d+\.?\d*) *m\b(?:[ \t]+version[ \t]+(?P<version>\d{1,6}))?.*\n?",
    re.IGNORECASE,
)
_FIELD_COUNT = 48
# Each value is followed by its flag.
_VALUE_FIELDS = {
    "swd_w_m2": 8,
    "swu_w_m2": 10,
    "dni_w_m2": 12,
    "dif_w_m2": 14,
    "lwd_w_m2": 16,
    "lwu_w_m2": 22,
    "air_temperature_c": 38,
    "relative_humidity_pct": 40,
    "pressure_hpa": 46,
}
_MISSING = -9999.9


def _recognises(file: InputFile, context: ReadContext) -> bool:
    return _HEADER.match(with_line_feeds(head_text(file)[:1000].encode()).decode()) is not None


def _read(file: InputFile, context: ReadContext) -> Reading:
    content = with_line_feeds(decode_text(file.content).encode())
    text = content.decode()
    if not (header := _HEADER.match(text[:1000])):
        raise RejectedFileError(f"there is no station name and position; {DAMAGED}", 1)
    start = len(header[0].encode())
    numbers = NumberRows(content, start, len(content), (first_width(content, start, at_least=_FIELD_COUNT),))
    fields = list(_VALUE_FIELDS.values())
    columns = numbers.columns([0, 1, 2, 3, 4, 5, 7, *fields, *(field + 1 for field in fields)])
    (year, day_of_year, month, day, hour, minute, zenith_deg), values, flags = np.split(columns, [7, 7 + len(fields)])
    times = compose_times(year, month, day, hour * 60 + minute)
    new_year = compose_times(year, 1, 1, hour * 60 + minute)
    times[((times - new_year) / np.timedelta64(1, "D") + 1 != day_of_year) | (minute > 59)] = np.datetime64("NaT")
    values[values == _MISSING] = np.nan

    name = header["name"].replace(SIMULATED_MARK, "").strip()
    stated = Position("", float(header["latitude"]), float(header["longitude"]), float(header["elevation"]), name)
    notes = []
    mirrored = replace(stated, longitude=-stated.longitude)
    if len(times) and _fits_zenith(mirrored, stated, times, zenith_deg):
        notes.append(f"longitude {stated.longitude:g} was read as {mirrored.longitude:g}, as the zenith angles show")
        stated = mirrored
    station = place(context, code_in_name(file.name, r"\d\d[0-3]\d\d"), stated)
    doubted = dict(zip(_VALUE_FIELDS, flags != 0, strict=True))
    rows = Rows(times, dict(zip(_VALUE_FIELDS, values, strict=True)), numbers.line, doubted)
    table, unit_notes = radiation_table(station, rows, time_marks="end")
    if times.max() < (date := times.min().astype("datetime64[D]")) + np.timedelta64(23, "h"):
        notes.append(f"the measurements end early, at {times.max().item():%Y-%m-%d %H:%M}")
    return Reading(
        {"radiation_minutes": table},
        positions=(station,),
        series=f"{station.station_code} {date}",
        edition=int(header["version"] or 0),
        is_simulated=SIMULATED_MARK in header[0],
        credit=CREDIT,
        notes=(*notes, *unit_notes),
    )


def _fits_zenith(position: Position, rival: Position, times: Times, zenith_deg: Floats) -> bool:
    """Whether the file's own zenith angles fit one position and rule out the other. Some headers count degrees west."""
    stride = len(times) // 48 + 1
    stated = np.cos(np.radians(zenith_deg[::stride]))
    misfit, rival_misfit = (np.abs(rough_cos_zenith(times[::stride], at) - stated) for at in (position, rival))
    return bool(np.median(misfit) < 0.03 and np.median(rival_misfit) > 0.06)


READER = Reader("noaa_gml_daily", version=2, recognises=_recognises, read=_read, precedence=20)
