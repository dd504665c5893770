"""NOAA's Integrated Surface Database, in its fixed-width and its CSV form."""

import re
from dataclasses import replace

import pandas as pd

from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import InputFile, Position, ReadContext, Reader, Reading
from skyhouse.warehouse.readers.delimited import decode_text, find_header, head_text, read_table
from skyhouse.warehouse.readers.observers.reports import placed_reading, refuse_cut_ending

_CREDIT = "NOAA National Centers for Environmental Information, Integrated Surface Database"
_CSV_NAMES = ("station", "date", "report_type")
_MANDATORY_LENGTH = 105
_RECORD = re.compile(
    r"(?P<length>\d{4})(?P<station>\w{6}\d{5})(?P<time>\d{12}).(?P<latitude>[-+]\d{5})(?P<longitude>[-+]\d{6})"
    r"(?P<type>.{5})(?P<elevation>[-+]\d{4}).{54}(?P<additional>ADD[ -9A-Z]*?)??(?P<trailer>(?:REM|EQD|QNN).*)?",
    re.ASCII,
)
_GF1 = (
    r"^(?P<total_amount_code>[01]\d|99)\d\d(?P<total_amount_flag>\w)(?P<low_amount_code>[01]\d|99)"
    r"(?P<low_amount_flag>\w)\d\d\w[-+\d]\d{4}\w\d\d\w(?P<high_form_code>0\d|99)(?P<high_form_flag>\w)$"
)
_NO_GF1 = "99999999999999999999999"
# SYNOP, alone or merged with another report. METAR has no cloud genus, so it could only ever say "absent".
_SYNOPTIC_TYPES = ("FM-12", "SY-")


def _recognises(file: InputFile, context: ReadContext) -> bool:
    head = head_text(file)
    return bool(_RECORD.match(head.lstrip()) or find_header(head, _CSV_NAMES))


def _read(file: InputFile, context: ReadContext) -> Reading:
    text = decode_text(file.content)
    records = _csv_records(text) if find_header(text, _CSV_NAMES) else _fixed_width_records(text)
    # The USAF number is the WMO index and a zero. Stations without one keep both of their numbers.
    records["station_id"] = records["station"].str.replace(r"^(\d{5})0\d{5}$", r"\1", regex=True)
    synoptic = records[records["type"].str.startswith(_SYNOPTIC_TYPES)]
    items = synoptic["gf1"].str.extract(_GF1)
    if (damaged := items["high_form_code"].isna()).any():
        time = synoptic["time_utc"][damaged].iloc[0]
        raise RejectedFileError(f"the cloud group GF1 of {time} is damaged; download the file again")
    for name in items.filter(like="_code"):
        items[name] = items[name].astype(int).where(items[name] != "99")
    reports = synoptic[["station_id", "time_utc"]].join(items).assign(code_scheme="isd")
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
    rows = []
    for number, line in enumerate(text.splitlines(), start=1):
        if not (line := line.rstrip()):
            continue
        record = _RECORD.fullmatch(line)
        # Only the remarks may fall short of the stated length: they can end in blanks.
        if not record or not (record["trailer"] or len(line) == _MANDATORY_LENGTH + int(record["length"])):
            raise RejectedFileError("the record is cut short or damaged; download the file again", number)
        gf1 = (record["additional"] or "").partition("GF1")[2][: len(_NO_GF1)] or _NO_GF1
        rows.append((number, gf1, *record.group("station", "time", "type", "latitude", "longitude", "elevation")))
    records = pd.DataFrame(
        rows, columns=["line", "gf1", "station", "time", "type", "latitude", "longitude", "elevation"]
    )
    times = pd.to_datetime(records["time"], format="%Y%m%d%H%M", errors="coerce")
    if times.isna().any():
        raise RejectedFileError("there is no such time; download the file again", records["line"][times.isna()].min())
    return records.assign(
        time_utc=times,
        latitude=records["latitude"].astype(int) / 1000,
        longitude=records["longitude"].astype(int) / 1000,
        elevation=records["elevation"].astype(float),
    )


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
