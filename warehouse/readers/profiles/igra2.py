"""NOAA's Integrated Global Radiosonde Archive, version 2: a station's `<ID>-data.txt`."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from skyhouse.python_models.arrays import Floats, Ints, Times
from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import InputFile, Position, ReadContext, Reader, Reading
from skyhouse.warehouse.readers.delimited import decode_text, head_text
from skyhouse.warehouse.readers.placing import site_code
from skyhouse.warehouse.readers.profiles.levels import TABLE, level_table, period

_HEADER = r"#\w{11} \d{4} \d\d \d\d \d\d \d{4} [ \d]{3}\d .{8} .{8} [ \d-]{6}\d [ \d-]{7}\d"
_LEVEL = r"[123][012] [ \d-]{4}\d [ \d-]{5}\d[ AB]([ \d-]{4}\d[ AB]){2}([ \d-]{4}\d ){3}[ \d-]{4}\d"
_NO_VALUE = (-9999, -8888)
_DOWNLOAD_AGAIN = "download the file again"


def _recognises(file: InputFile, context: ReadContext) -> bool:
    return re.match(_HEADER, head_text(file)) is not None


def _read(file: InputFile, context: ReadContext) -> Reading:
    text = pa.array([decode_text(file.content).rstrip()], pa.large_string())
    lines = pc.utf8_rtrim_whitespace(pc.split_pattern(text, "\n").values)
    if (garbled := pc.index(pc.match_substring_regex(lines, f"^({_HEADER}|{_LEVEL})$"), False).as_py()) >= 0:
        raise RejectedFileError(f"this is neither a header nor a level of IGRA2; {_DOWNLOAD_AGAIN}", garbled + 1)
    try:
        return _read_lines(lines, context)
    except pa.ArrowInvalid as error:
        raise RejectedFileError(f"a number is garbled ({error}); {_DOWNLOAD_AGAIN}") from None


def _read_lines(lines: pa.Array, context: ReadContext) -> Reading:
    is_header = np.array(pc.starts_with(lines, "#"))
    headers, levels, header_rows = lines.filter(is_header), lines.filter(~is_header), np.flatnonzero(is_header)
    n_levels = _count_levels(headers, header_rows, len(lines))
    identifier, *others = pc.unique(pc.utf8_slice_codeunits(headers, 1, 12)).to_pylist()
    if others:
        raise RejectedFileError(f"it holds both {identifier} and {others[0]}; keep each station in its own file")
    # Network code M means that the identifier ends in a WMO index.
    station = identifier[-5:] if identifier[2] == "M" else identifier
    site = site_code(context, "sounding_station", station)

    times = _nominal_times(headers, header_rows)
    is_kept = ~np.isnat(times) & ~pd.Index(times).duplicated() & (n_levels > 0)
    if not is_kept.any():
        raise RejectedFileError(f"no ascent has both a time and levels; {_DOWNLOAD_AGAIN}")
    ascent = np.repeat(np.arange(len(headers)), n_levels)
    height_m, temperature_tenths = _numbers(levels, 16, 21), _numbers(levels, 22, 27)
    ground_m = np.full(len(headers), np.nan)
    is_surface = _numbers(levels, 1, 2) == 1
    ground_m[ascent[is_surface]] = height_m[is_surface]
    columns = {
        "ground_elevation_m": (ground_m := pd.Series(ground_m).ffill().bfill().to_numpy())[ascent],
        "pressure_hpa": _numbers(levels, 9, 15) / 100,
        "geopotential_height_m": height_m,
        "temperature_c": temperature_tenths / 10,
        "relative_humidity_pct": _numbers(levels, 28, 33) / 10,
        "dew_point_c": (temperature_tenths - _numbers(levels, 34, 39)) / 10,
        "wind_direction_deg": _numbers(levels, 40, 45),
        "wind_speed_m_s": _numbers(levels, 46, 51) / 10,
    }
    latitude, longitude = _numbers(headers, 55, 62)[-1] / 10_000, _numbers(headers, 63, 71)[-1] / 10_000
    if not (abs(latitude) <= 90 and abs(longitude) <= 180):
        raise RejectedFileError(f"the position is not on Earth; {_DOWNLOAD_AGAIN}", header_rows[-1] + 1)
    position = Position(site, latitude, longitude, None if np.isnan(ground_m[-1]) else ground_m[-1])
    n_left_out = int((~is_kept).sum())
    return Reading(
        {TABLE: level_table(site, "radiosonde", times[ascent], columns).filter(is_kept[ascent])},
        positions=(position,) if site not in context.settings.sites else (),
        series=f"{identifier} {period(times[is_kept])}",
        credit="NOAA NCEI, Integrated Global Radiosonde Archive 2 (Durre et al.), doi:10.7289/V5X63K0Q",
        notes=(f"ascents left out for lack of levels or of a time of their own: {n_left_out}",) if n_left_out else (),
    )


def _count_levels(headers: pa.Array, header_rows: Ints, n_lines: int) -> Ints:
    found, announced = np.diff(header_rows, append=n_lines) - 1, _numbers(headers, 32, 36)
    is_wrong = found != announced
    # An extract may end on the next ascent's header.
    is_wrong[-1] &= found[-1] > 0
    if is_wrong.any():
        wrong = is_wrong.argmax()
        problem = f"this ascent has {found[wrong]} of its {announced[wrong]:.0f} levels; {_DOWNLOAD_AGAIN}"
        raise RejectedFileError(problem, header_rows[wrong] + 1)
    return found


def _nominal_times(headers: pa.Array, header_rows: Ints) -> Times:
    """The hour of release stands in for an unknown nominal hour, 99. NaT where both are unknown."""
    dates = pd.to_datetime(pc.utf8_slice_codeunits(headers, 13, 23).to_pandas(), format="%Y %m %d", errors="coerce")
    hour, release_hour = _numbers(headers, 24, 26), _numbers(headers, 27, 29)
    if (is_wrong := dates.isna().to_numpy() | ((hour > 23) & (hour != 99))).any():
        raise RejectedFileError(f"there is no such date or hour; {_DOWNLOAD_AGAIN}", header_rows[is_wrong.argmax()] + 1)
    hour = np.where(hour == 99, np.where(release_hour < 24, release_hour, np.nan), hour)
    return (dates + pd.to_timedelta(hour, unit="h")).to_numpy()


def _numbers(lines: pa.Array, start: int, stop: int) -> Floats:
    numbers = np.array(pc.utf8_ltrim_whitespace(pc.utf8_slice_codeunits(lines, start, stop)).cast(pa.float64()))
    return np.where(np.isin(numbers, _NO_VALUE), np.nan, numbers)


# Quality-controlled and with finer humidity, so it wins over Wyoming's copy of the same ascent.
READER = Reader("igra2", 2, _recognises, _read, precedence=1)
