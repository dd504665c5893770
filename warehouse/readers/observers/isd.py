"""NOAA's Integrated Surface Database, in its fixed-width and its CSV form."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from skyhouse.python_models.arrays import Ints
from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import InputFile, Position, ReadContext, Reader, Reading
from skyhouse.warehouse.readers.delimited import decode_text, find_header, head_text, read_table
from skyhouse.warehouse.readers.observers.reports import placed_reading, refuse_cut_ending
from skyhouse.warehouse.readers.spellings import compose_times

_CREDIT = "NOAA National Centers for Environmental Information, Integrated Surface Database"
_CSV_NAMES = ("station", "date", "report_type")
_MANDATORY_LENGTH = 105
_MANDATORY = r"^\d{4}\w{6}\d{17}.[-+]\d{5}[-+]\d{6}.{5}[-+]\d{4}.{54}"
_TRAILER = "REM|EQD|QNN"
_FIELDS = {
    "length": (0, 4),
    "station": (4, 15),
    "time": (15, 27),
    "latitude": (28, 34),
    "longitude": (34, 41),
    "type": (41, 46),
    "elevation": (46, 51),
}
_GF1 = r"([01]\d|99)\d\d\w([01]\d|99)\w\d\d\w[-+\d]\d{4}\w\d\d\w(0\d|99)\w"
_GF1_ITEMS = {"total_amount": (0, 4), "low_amount": (5, 7), "high_form": (20, 22)}
"""Where each item's two digits and its flag lie in the group."""
_NO_GF1 = "9" * 23
# SYNOP, alone or merged with another report. METAR has no cloud genus, so it could only ever say "absent".
_SYNOPTIC_TYPES = ("FM-12", "SY-")


def _recognises(file: InputFile, context: ReadContext) -> bool:
    head = head_text(file)
    return bool(re.match(_MANDATORY, head.lstrip()) or find_header(head, _CSV_NAMES))


def _read(file: InputFile, context: ReadContext) -> Reading:
    text = decode_text(file.content)
    records = _csv_records(text) if find_header(text, _CSV_NAMES) else _fixed_width_records(text)
    # The USAF number is the WMO index and a zero. Stations without one keep both of their numbers.
    records["station_id"] = records["station"].str.replace(r"^(\d{5})0\d{5}$", r"\1", regex=True)
    synoptic = records[records["type"].str.startswith(_SYNOPTIC_TYPES)]
    if (damaged := ~synoptic["gf1"].str.fullmatch(_GF1)).any():
        time = synoptic["time_utc"][damaged].iloc[0]
        raise RejectedFileError(f"the cloud group GF1 of {time} is damaged; download the file again")
    reports = synoptic[["station_id", "time_utc"]].assign(code_scheme="isd")
    for item, (code_at, flag_at) in _GF1_ITEMS.items():
        codes = _whole_numbers(synoptic["gf1"].str.slice(code_at, code_at + 2))
        reports[f"{item}_code"] = np.where(codes == 99, np.nan, codes)
        reports[f"{item}_flag"] = synoptic["gf1"].str.slice(flag_at, flag_at + 1)
    reports = reports[reports.groupby("station_id")["high_form_code"].transform("count") > 0]
    if reports.empty:
        raise RejectedFileError(
            "no report gives a high-cloud genus (group GF1), as at an automatic station; use a station with observers"
        )
    left_out = len(records) - len(reports)
    notes = [f"{left_out} record(s) left out: not SYNOP, or from an automatic station"] if left_out else []
    reading = placed_reading(reports, context, text=text, credit=_CREDIT, notes=notes)
    located = records.loc[reports.index].assign(site=reading.tables["observer_reports"]["site_code"].to_numpy())
    located = located.query("abs(latitude) <= 90 and abs(longitude) <= 180").drop_duplicates("site", keep="last")
    positions = tuple(
        Position(row["site"], row["latitude"], row["longitude"], row["elevation"] if row["elevation"] < 9999 else None)
        for row in located.to_dict("records")
    )
    return replace(reading, positions=positions)


def _fixed_width_records(text: str) -> pd.DataFrame:
    lines = pd.Series(text.splitlines(), dtype="str").str.rstrip()
    lines = lines[lines != ""]
    _require(lines.str.match(f"{_MANDATORY}($|ADD|{_TRAILER})"), "the record is cut short or damaged")
    records = pd.DataFrame({name: lines.str.slice(*span) for name, span in _FIELDS.items()})
    variable = lines.str.slice(_MANDATORY_LENGTH)
    additional = variable.str.replace(f"({_TRAILER}).*", "", regex=True)
    # Only a trailer may fall short of the stated length: it can end in blanks.
    is_whole = (additional != variable) | (variable.str.len() == _whole_numbers(records["length"]))
    _require(is_whole & additional.str.fullmatch("[ -9A-Z]*"), "the record is cut short or damaged")
    day, hour, minute = (_whole_numbers(records["time"].str.slice(*span)) for span in ((0, 8), (8, 10), (10, 12)))
    times = compose_times(day // 10_000, day // 100 % 100, day % 100, hour * 60 + minute)
    _require(pd.Series(~np.isnat(times) & (minute < 60), lines.index), "there is no such time")
    return records.assign(
        time_utc=times,
        gf1=(additional + f"GF1{_NO_GF1}").str.replace("^.*?GF1", "", regex=True).str.slice(0, len(_NO_GF1)),
        latitude=_whole_numbers(records["latitude"]) / 1000,
        longitude=_whole_numbers(records["longitude"]) / 1000,
        elevation=_whole_numbers(records["elevation"]),
    )


def _whole_numbers(digits: pd.Series) -> Ints:
    return digits.str.lstrip("+").astype("int64[pyarrow]").to_numpy(np.int64)


def _require(is_valid: pd.Series, problem: str) -> None:
    if not is_valid.all():
        raise RejectedFileError(f"{problem}; download the file again", is_valid.idxmin() + 1)


def _csv_records(text: str) -> pd.DataFrame:
    table = read_table(text, _CSV_NAMES)
    if table.header.names[-1] == "gf1":
        refuse_cut_ending(text, table.header.delimiter)
    # A spreadsheet drops the leading zeros of the station's number.
    stations = table.text("station").to_pandas().str.zfill(11)
    table.require("station", stations.str.fullmatch(r"\w{6}\d{5}", na=False), "is not a USAF and a WBAN number")
    gf1 = table.text("gf1").fill_null(_NO_GF1).to_pandas().str.replace(",", "") if "gf1" in table else _NO_GF1
    return pd.DataFrame(
        {
            "station": stations,
            "time_utc": table.times("date").values,
            "type": table.text("report_type").fill_null("").to_pandas().str.upper(),
            "gf1": gf1,
            **{
                name: table.numbers(name).to_pandas() if name in table else float("nan")
                for name in ("latitude", "longitude", "elevation")
            },
        }
    )


READER = Reader("isd", 1, _recognises, _read, precedence=1)
