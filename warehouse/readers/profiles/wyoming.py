"""The University of Wyoming's radiosonde pages ("Text: List"), saved as HTML."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skyhouse.python_models.arrays import Floats
from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import InputFile, Position, ReadContext, Reader, Reading
from skyhouse.warehouse.readers.delimited import decode_text, head_text
from skyhouse.warehouse.readers.placing import site_codes
from skyhouse.warehouse.readers.profiles.levels import TABLE, level_table, period
from skyhouse.warehouse.readers.profiles.places import launch_row
from skyhouse.warehouse.simulated_mark import SIMULATED_MARK

CREDIT = "University of Wyoming, Department of Atmospheric Science"
_WIDTH = 7
_COLUMNS = {
    "PRES": "pressure_hpa",
    "HGHT": "geopotential_height_m",
    "TEMP": "temperature_c",
    "DWPT": "dew_point_c",
    "RELH": "relative_humidity_pct",
    "DRCT": "wind_direction_deg",
    "SKNT": "wind_speed_kt",
}
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_TITLE = re.compile(r"(\w+) +(.*?) *Observations at (\d\d)Z (\d\d) (\w{3}) (\d{4})\s*</h2>", re.I)
_HEADING = re.compile(r"<pre>\s*-+\s*( {3}PRES[ A-Z]+)\n.*\n-+\n", re.I)
# A whole line is fields of 7 characters, each blank or a number pushed to the right.
_FIELDS = [f" {{{_WIDTH - n}}}[-\\d]\\d{{{n - 1}}}" for n in range(2, _WIDTH)] + [" {6}[ \\d]"]
_FIELDS += [f" {{{_WIDTH - n - 2}}}[-\\d]\\d{{{n - 1}}}\\.\\d" for n in range(1, _WIDTH - 2)]
_FIELDS += [f" {{{_WIDTH - n - 3}}}\\d{{{n}}}\\.\\d\\d" for n in range(1, _WIDTH - 3)]
_LEVEL = f"^({'|'.join(_FIELDS)})+ *$"
_DEEPEST_M = -500
_SAVE_AGAIN = "save the page again"


@dataclass(frozen=True)
class _Ascent:
    station: str
    time: np.datetime64
    columns: dict[str, Floats]
    position: Position | None
    """Given below the table, and for some stations unknown."""
    is_whole: bool


def _recognises(file: InputFile, context: ReadContext) -> bool:
    return re.search(r"(?i)<h2>[^<]*Observations at \d\dZ", head_text(file)) is not None


def _read(file: InputFile, context: ReadContext) -> Reading:
    page = decode_text(file.content).replace("\r\n", "\n")
    preamble, *sections = re.split("(?i)<h2>", page)
    if len(re.findall(" PRES +HGHT ", page)) > len(sections):
        raise RejectedFileError(f"a table has lost its title; {_SAVE_AGAIN}")
    ascents, line = [], preamble.count("\n") + 1
    for number, section in enumerate(sections, 1):
        if _HEADING.search(section):
            ascents.append(_read_ascent(section, line))
        elif number < len(sections) or number == 1 or "Station elevation" in section:
            raise RejectedFileError(f"no table of PRES, HGHT and TEMP follows this title; {_SAVE_AGAIN}", line)
        line += section.count("\n")

    sites = site_codes(context, "sounding_station", (ascent.station for ascent in ascents))
    positions = {ascent.station: ascent.position for ascent in ascents if ascent.position}
    tables = []
    for ascent in {(ascent.station, ascent.time): ascent for ascent in ascents}.values():
        n_levels = len(ascent.columns["pressure_hpa"])
        ground = {"ground_elevation_m": np.full(n_levels, _ground_m(ascent, positions.get(ascent.station)))}
        times = np.full(n_levels, ascent.time)
        tables.append(level_table(sites[ascent.station], "radiosonde", times, ascent.columns | ground))
    is_cut_short = len(ascents) < len(sections) or not ascents[-1].is_whole
    return Reading(
        {TABLE: pa.concat_tables(tables).combine_chunks()},
        positions=tuple(
            replace(position, station_code=sites[station])
            for station, position in positions.items()
            if sites[station] not in context.settings.sites
        ),
        series=f"{' '.join(sorted(sites))} {period(np.array([ascent.time for ascent in ascents]))}",
        edition=int(not is_cut_short),
        is_simulated=SIMULATED_MARK in page,
        credit=CREDIT,
        notes=(f"the page breaks off at {ascents[-1].time}; its whole lines were kept",) if is_cut_short else (),
    )


def _ground_m(ascent: _Ascent, elsewhere_on_page: Position | None) -> float:
    position = ascent.position or elsewhere_on_page
    if position and position.elevation_m is not None:
        return position.elevation_m
    launch = launch_row(ascent.columns["pressure_hpa"], ascent.columns["temperature_c"])
    return np.nan if launch is None else ascent.columns["geopotential_height_m"][launch]


def _read_ascent(section: str, line: int) -> _Ascent:
    title, heading = _TITLE.match(section), _HEADING.search(section)
    try:
        if not (title and heading):
            raise ValueError
        station, name, hour, day, month, year = title.groups()
        time = np.datetime64(f"{year}-{_MONTHS.index(month.lower()) + 1:02}-{day}T{hour}:00")
        positions = [heading[1].split().index(word) for word in _COLUMNS]
    except ValueError:
        raise RejectedFileError(f"the title or heading of this ascent is garbled; {_SAVE_AGAIN}", line) from None

    table, *rest = re.split("(?i)</pre>", section[heading.end() :], maxsplit=1)
    # What follows the last line break is nothing, or a line cut in the middle of a number.
    lines = table.split("\n")[:-1]
    is_level = pc.match_substring_regex(pa.array(lines, pa.string()), f"{_LEVEL}|^$")
    if (garbled := pc.index(is_level, False).as_py()) >= 0:
        line += section.count("\n", 0, heading.end()) + garbled
        raise RejectedFileError(f"this is not a row of numbers 7 characters wide; {_SAVE_AGAIN}", line)
    cells = np.array(lines, f"S{_WIDTH * (max(positions) + 1)}")[:, None].view(f"S{_WIDTH}")[:, positions]
    numbers = np.where(np.strings.strip(cells) == b"", b"nan", cells).astype(float)
    columns = dict(zip(_COLUMNS.values(), numbers.T, strict=True))

    place = dict(re.findall(r"Station (latitude|longitude|elevation): +(-?\d+\.\d+)\n", "".join(rest)))
    position = None
    if len(place) == 3 and abs(float(place["latitude"])) <= 90 and abs(float(place["longitude"])) <= 180:
        latitude, longitude, elevation_m = (float(place[key]) for key in ("latitude", "longitude", "elevation"))
        position = Position(station, latitude, longitude, elevation_m if elevation_m > _DEEPEST_M else None, name)
    return _Ascent(station, time, columns, position, re.search("Station elevation:.*\n", section) is not None)


READER = Reader("wyoming", 2, _recognises, _read)
