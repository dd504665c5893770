"""The high-cloud study's tables of Tomsk reports, k_data.csv and Meteo_data.csv, in RIHMI-WDC's codes."""

import pandas as pd
import pyarrow.compute as pc

from skyhouse.warehouse.readers.contract import InputFile, ReadContext, Reader, Reading
from skyhouse.warehouse.readers.delimited import decode_text, find_header, head_text, read_table
from skyhouse.warehouse.readers.observers.reports import placed_reading, refuse_cut_ending
from skyhouse.warehouse.readers.observers.rihmi_layouts import FIELD_NAMES, HIGHEST_CODES

_CREDIT = "Penzin, Kuchinskaia, Akimov and Romanov, High-Level-Clouds-Prediction (MIT); observations by RIHMI-WDC"
_COLUMNS = FIELD_NAMES | {"high_form_code": "hlc"}


def _is_header(names: list[str]) -> bool:
    return "hlc" in names and ("timestamp" in names or "date" in names)


def _recognises(file: InputFile, context: ReadContext) -> bool:
    return find_header(head_text(file), _is_header) is not None


def _read(file: InputFile, context: ReadContext) -> Reading:
    """Rows keep the file's order, by which the study's table of profiles is joined to them."""
    text = decode_text(file.content)
    table = read_table(text, _is_header)
    times = table.times("timestamp" if "timestamp" in table else "date").values
    # A spreadsheet may have respelt the dates so that day and month are unclear; then Unix time stands alone.
    if "date" in table and pc.match_substring_regex(table.text("date"), r"^\d{4}-").true_count:
        is_same = table.times("date").values == times
        table.require("date", is_same, "is not the UTC time of the row's timestamp; correct one of them")
    reports = pd.DataFrame({"time_utc": times, "code_scheme": "rihmi"})
    for code, highest in HIGHEST_CODES.items():
        if (name := _COLUMNS[code]) in table or code != "low_amount_code":
            reports[code] = table.integers(name).to_pandas()
            is_code = reports[code].fillna(0).between(0, highest)
            table.require(name, is_code, f"is not one of RIHMI-WDC's codes 0 to {highest}; correct it")
    if table.header.names[-1] in _COLUMNS.values():
        refuse_cut_ending(text, table.header.delimiter)
    if (name := _COLUMNS["station_id"]) in table:
        stations = table.integers(name).to_pandas()
        table.require(name, stations.between(1, 99_999), "is not a WMO index; correct it")
        reports["station_id"] = stations.astype(str).str.zfill(5)
    return placed_reading(reports, context, text=text, credit=_CREDIT)


READER = Reader("high_cloud_study_reports", 1, _recognises, _read, precedence=3)
