"""One ascent as CSV from the University of Wyoming's present service. The file gives a position but no station."""

import re

import numpy as np
import pyarrow.compute as pc

from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import InputFile, Position, ReadContext, Reader, Reading
from skyhouse.warehouse.readers.delimited import decode_text, find_header, head_text, read_table
from skyhouse.warehouse.readers.placing import site_code
from skyhouse.warehouse.readers.profiles.levels import TABLE, level_table
from skyhouse.warehouse.readers.profiles.places import degrees_from, launch_row
from skyhouse.warehouse.readers.profiles.wyoming import CREDIT
from skyhouse.warehouse.simulated_mark import SIMULATED_MARK

_COLUMNS = {
    "pressure_hPa": "pressure_hpa",
    "geopotential height_m": "geopotential_height_m",
    "temperature_C": "temperature_c",
    "dew point temperature_C": "dew_point_c",
    "wind direction_degree": "wind_direction_deg",
    "wind speed_m/s": "wind_speed_m_s",
}
_HEADER = ("time", "longitude", "latitude", *_COLUMNS)
_SITE_REACH_DEG = 0.5
_LONGEST_FLIGHT = np.timedelta64(5, "h")
# A balloon leaves up to two and a half hours before the term that it is filed under, or half an hour after.
_EARLIEST_RELEASE = np.timedelta64(150, "m")


def _recognises(file: InputFile, context: ReadContext) -> bool:
    return find_header(head_text(file), _HEADER) is not None


def _read(file: InputFile, context: ReadContext) -> Reading:
    text = decode_text(file.content)
    table = read_table(text, _HEADER)
    times = table.times("time").values
    table.require("time", times - times.min() < _LONGEST_FLIGHT, "belongs to another ascent; keep one in each file")
    columns = {column: table.numbers(name) for name, column in _COLUMNS.items()}
    table.require("pressure_hPa", pc.less(columns["pressure_hpa"], 1100), "is not a pressure in hPa")
    table.require("temperature_C", pc.less(columns["temperature_c"], 70), "is not a temperature in Celsius")
    if re.fullmatch(r"\d+\.?", text.rpartition(table.header.delimiter)[2]):
        problem = "the file stops at a number that may be cut short; if it is whole, end the line"
        raise RejectedFileError(problem, table.line(len(table) - 1))
    pressure_hpa, temperature_c = np.array(columns["pressure_hpa"]), np.array(columns["temperature_c"])
    if (launch := launch_row(pressure_hpa, temperature_c)) is None:
        raise RejectedFileError("no level has both a pressure and a temperature; download the ascent again")
    latitude, longitude, ground_m = (
        np.array(table.numbers(name))[launch] for name in ("latitude", "longitude", "geopotential height_m")
    )
    # An unknown position is written as -99.99.
    has_position = abs(latitude) <= 90 and abs(longitude) <= 180
    site = (has_position and _site_near(latitude, longitude, context)) or site_code(context, "sounding_station")
    position = Position(site, latitude, longitude, None if np.isnan(ground_m) else ground_m)
    term = (times.min() + _EARLIEST_RELEASE).astype("datetime64[3h]").astype("datetime64[h]")
    ground = {"ground_elevation_m": np.full(len(table), ground_m)}
    return Reading(
        {TABLE: level_table(site, "radiosonde", np.full(len(table), term), columns | ground)},
        positions=(position,) if has_position and site not in context.settings.sites else (),
        series=f"{site} {term}",
        is_simulated=SIMULATED_MARK in table.header.title,
        credit=CREDIT,
    )


def _site_near(latitude: float, longitude: float, context: ReadContext) -> str | None:
    distances_deg = {code: degrees_from(site, latitude, longitude) for code, site in context.settings.sites.items()}
    near = [code for _, code in sorted((d, code) for code, d in distances_deg.items() if d <= _SITE_REACH_DEG)]
    return context.site_option if context.site_option in near else next(iter(near), None)


READER = Reader("wyoming_csv", 2, _recognises, _read, precedence=2)
