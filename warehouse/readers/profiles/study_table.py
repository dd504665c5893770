"""The high-cloud study's own ERA5 profiles: Parquet with 174 columns and no time, joined to its reports by row."""

import re

import numpy as np
import pyarrow as pa

from skyhouse.python_models.arrays import Floats
from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import InputFile, ReadContext, Reader, Reading
from skyhouse.warehouse.readers.observers import study_tables
from skyhouse.warehouse.readers.profiles.levels import TABLE, level_table, period

_HEIGHTS_M = range(0, 14_001, 500)
# The table states no units. Each candidate is a column, a factor and the range of the median in that column's unit.
# Its absolute humidity could be in any of several, so that is worked out again from the rest.
_QUANTITIES: dict[str, list[tuple[str, float, float, float]]] = {
    "temperature": [("temperature_k", 1, 190, 290), ("temperature_c", 1, -80, 15)],
    "pressure": [("pressure_hpa", 1, 250, 600), ("pressure_hpa", 0.01, 250, 600)],
    "rel_humidity": [("relative_humidity_pct", 1, 2, 120), ("relative_humidity_pct", 100, 2, 120)],
    "wind_speed": [("wind_speed_m_s", 1, 0, 60)],
    "wind_direction": [("wind_direction_deg", 1, 7, 360)],
}
_NAMES = [f"{quantity}{height_m}" for quantity in _QUANTITIES for height_m in _HEIGHTS_M]


def _recognises(file: InputFile, context: ReadContext) -> bool:
    return file.head.startswith(b"PAR1") and "rel_humidity500" in _parquet(file, columns=False).column_names


def _read(file: InputFile, context: ReadContext) -> Reading:
    profiles = _parquet(file)
    if missing := [name for name in _NAMES if name not in profiles.column_names]:
        raise RejectedFileError(f"there is no column {missing[0]!r}; download the table again")
    # The table is published in numbered parts, which follow each other.
    parts = {file.name: len(profiles)} | {
        sibling.name: len(_parquet(sibling, columns=False))
        for sibling in file.find_siblings("*.parquet")
        if re.sub(r"\d", "", sibling.name) == re.sub(r"\d", "", file.name)
    }
    first_row = sum(n_rows for name, n_rows in parts.items() if (len(name), name) < (len(file.name), file.name))
    reports = _reports_beside(file, context, sum(parts.values()))
    rows = reports.tables["observer_reports"].slice(first_row, len(profiles))
    site, times = rows["site_code"][0].as_py(), rows["time_utc"].to_numpy()
    columns = dict(_in_known_unit(profiles, quantity) for quantity in _QUANTITIES)
    heights = {"height_above_ground_m": np.tile(np.array(_HEIGHTS_M, dtype=float), len(times))}
    return Reading(
        {TABLE: level_table(site, "study_table", times.repeat(len(_HEIGHTS_M)), columns | heights)},
        series=f"{site} {period(times)}",
        is_simulated=reports.is_simulated,
        credit=reports.credit,
    )


def _parquet(file: InputFile, columns: bool = True) -> pa.Table:
    """With `columns` false, only the column that marks this table, if it is there."""
    from pyarrow import parquet

    try:
        source = pa.BufferReader(file.source) if isinstance(file.source, bytes) else file.source
        with parquet.ParquetFile(source, page_checksum_verification=True) as opened:
            return opened.read(None if columns else ["rel_humidity500"])
    except (pa.ArrowException, OSError, UnicodeError):
        raise RejectedFileError(f"{file.name} is damaged or cut short; download it again") from None


def _reports_beside(file: InputFile, context: ReadContext, n_profiles: int) -> Reading:
    readings, found = {}, ""
    for sibling in file.find_siblings("*.csv"):
        if study_tables.READER.recognises(sibling, context):
            try:
                readings[sibling.name] = study_tables.READER.read(sibling, context)
            except RejectedFileError:
                found += f"; {sibling.name} was rejected"
    rows = {
        name: reading.tables["observer_reports"].select(["site_code", "time_utc"]) for name, reading in readings.items()
    }
    matching = sorted(name for name in rows if len(rows[name]) == n_profiles)
    if not matching:
        found += "".join(f"; {name} has {len(table):,}" for name, table in rows.items())
        raise RejectedFileError(
            f"the table has no time column, and no report table beside it has its {n_profiles:,} rows{found}. "
            "Keep all its parts and k_data.csv in one folder"
        )
    if other := next((name for name in matching if not rows[name].equals(rows[matching[0]])), None):
        raise RejectedFileError(f"{matching[0]} and {other} give its rows different times; move the wrong one away")
    return readings[matching[0]]


def _in_known_unit(profiles: pa.Table, quantity: str) -> tuple[str, Floats]:
    """The raw column's name, and its values by row and then height."""
    try:
        by_height = [profiles[f"{quantity}{height_m}"].cast(pa.float64()).to_numpy() for height_m in _HEIGHTS_M]
    except pa.ArrowException:
        raise RejectedFileError(f"the {quantity} columns hold more than numbers; download the table again") from None
    values = np.column_stack(by_height).ravel()
    median = np.median(values[np.isfinite(values)])
    for column, factor, lowest, highest in _QUANTITIES[quantity]:
        if lowest <= median * factor <= highest:
            return column, values * factor
    raise RejectedFileError(f"the median {quantity} is {median:g}, which fits no usual unit; download the table again")


READER = Reader("study_profiles", 1, _recognises, _read)
