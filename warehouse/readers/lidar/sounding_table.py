"""The high-cloud study's table of soundings: when each began, whether it met high cloud, and at what height."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skyhouse.python_models.arrays import Times
from skyhouse.warehouse.readers.contract import InputFile, ReadContext, Reader, Reading
from skyhouse.warehouse.readers.delimited import Table, decode_text, find_header, head_text, read_table
from skyhouse.warehouse.readers.lidar.origin import lidar_site
from skyhouse.warehouse.readers.placing import to_utc
from skyhouse.warehouse.simulated_mark import SIMULATED_MARK

_UNIX_TIME, _WRITTEN_TIME, _BASE, _CLOUD = "timestamp started at", "date started at", "alt start", "cloud"
_WITH_OFFSET = r"^\d{4}-.*[-+]\d\d:\d\d$"
_CREDIT = "Penzin, Kuchinskaia, Akimov and Romanov, High-Level-Clouds-Prediction (MIT); lidar of Tomsk State University"
_MAX_BASE_M = 30_000
# A spreadsheet may drop the seconds of a written time.
_TIME_TOLERANCE = np.timedelta64(60, "s")


def _is_header(names: list[str]) -> bool:
    return _CLOUD in names and (_UNIX_TIME in names or _WRITTEN_TIME in names)


def _recognises(file: InputFile, context: ReadContext) -> bool:
    return find_header(head_text(file), _is_header) is not None


def _read(file: InputFile, context: ReadContext) -> Reading:
    table = read_table(decode_text(file.content), _is_header)
    site = lidar_site(context)
    flags = pc.replace_substring_regex(pc.utf8_lower(table.text(_CLOUD)), "^(true|yes)$", "1")
    flags = table.numbers(_CLOUD, pc.replace_substring_regex(flags, "^(false|no)$", "0"))
    table.require(_CLOUD, pc.is_in(flags, pa.array([0.0, 1.0])), "is neither 0 nor 1; correct it or delete the row")
    columns = {
        "site_code": pa.repeat(site, len(table)),
        "time_utc": _times(table, context, site),
        "has_high_cloud": pc.equal(flags, 1),
    }
    if _BASE in table:
        columns["base_height_m"] = table.numbers(_BASE)
        base_m = columns["base_height_m"].fill_null(0).to_numpy()
        table.require(_BASE, (base_m >= 0) & (base_m <= _MAX_BASE_M), "is no cloud base in metres; correct it")
        table.require(_BASE, (base_m == 0) | (base_m.max() > _MAX_BASE_M / 1000), "looks like km; give it in metres")
    return Reading(
        {"lidar_soundings": pa.table(columns)},
        series=f"{site} {file.name}",
        is_simulated=SIMULATED_MARK in table.header.title,
        credit=_CREDIT if site == "tomsk" else None,
    )


def _times(table: Table, context: ReadContext, site: str) -> Times:
    """The table gives each start twice. Unix time decides, and a written time with an offset must agree with it."""
    if _UNIX_TIME not in table:
        times, is_utc = table.times(_WRITTEN_TIME)
        return times if is_utc else to_utc(context, site, times).to_numpy()
    times = table.times(_UNIX_TIME).values
    if _WRITTEN_TIME in table and pc.match_substring_regex(table.text(_WRITTEN_TIME), _WITH_OFFSET).true_count:
        agrees = abs(table.times(_WRITTEN_TIME).values - times) < _TIME_TOLERANCE
        table.require(_UNIX_TIME, agrees, f"is not the time in {_WRITTEN_TIME!r}; correct one of them")
    return times


READER = Reader("lidar_sounding_table", version=1, recognises=_recognises, read=_read)
