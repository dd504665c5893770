"""FM-12 SYNOP as text: GTS bulletins, and Ogimet's lines with a time before each report."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

import pandas as pd

from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import InputFile, ReadContext, Reader, Reading
from skyhouse.warehouse.readers.delimited import decode_text, head_text
from skyhouse.warehouse.readers.observers.reports import placed_reading
from skyhouse.warehouse.readers.observers.synop_groups import CloudCodes, decode_clouds

_SIGNATURE = re.compile(r"\bAAXX\s+\d{4}[\d/]\s+\d{5}\s", re.IGNORECASE)
_TOKEN = re.compile(
    r"""(?P<comment>\#[^\r\n]*)
    | (?P<heading>[A-Z]{4}\d\d\ +[A-Z]{4}\ +\d{6}(?:\ +(?:CC(?P<correction>[A-X])|[A-Z]{3})\b)?)
    | (?:\d{4,5}[,;\t](?P<listed_time>\d{4}(?:[,;\t]\d\d?){4})[,;\t]|(?P<compact_time>\d{12})\ +)?
      AAXX\s+(?P<day>\d\d)(?P<hour>\d\d)[\d/](?!\S)
    | (?P<end>=)
    | (?P<groups>(?:[\d/]{5}\ )+(?=[\d/]{5}\s)|[^\s=]+)""",
    re.VERBOSE | re.ASCII,
)
_INDEX_AND_INDICATORS = re.compile(r"\d{5} [0-46-8/][1-7/][\d/]{3}", re.ASCII)
_DATE_IN_NAME = re.compile(r"(?<!\d)((?:19|20)\d\d)[-_.]?(0[1-9]|1[0-2])(?:[-_.]?([0-3]\d)\d*)?(?!\d)")
# A bulletin is filed just before its term or, if late or a correction, some days after it.
_DAYS_FROM_FILING = range(-10, 2)


@dataclass
class _Report:
    start: int
    section_0: re.Match[str] | None
    correction: int
    groups: list[str] = field(default_factory=list)
    has_end: bool = False


def _recognises(file: InputFile, context: ReadContext) -> bool:
    return _SIGNATURE.search(head_text(file).replace('"', "")) is not None


def _read(file: InputFile, context: ReadContext) -> Reading:
    text = decode_text(file.content).upper().replace('"', "")
    rows, faults = [], []
    for report in _split_reports(text):
        try:
            rows.append(_decode(report, file.name))
        except ValueError as error:
            faults.append((report.start, str(error)))
    # One station's slip is common on the GTS, and no reason to lose the other stations' reports.
    notes = []
    if faults:
        line, fault = text.count("\n", 0, faults[0][0]) + 1, faults[0][1]
        if not rows:
            raise RejectedFileError(f"{fault}, and no other report is whole; get the file again", line)
        notes.append(f"{len(faults)} garbled report(s) left out, the first on line {line}: {fault}")
    keys = ["station_id", "time_utc", "correction"]
    reports = pd.DataFrame(rows, columns=[*keys, *CloudCodes._fields]).drop_duplicates(keys, keep="last")
    if reports.empty:
        return Reading({}, notes=("every report is NIL",))
    if reports["correction"].all():
        # A correction must follow its bulletin, whose many stations --site did not place.
        context = replace(context, site_option=None)
    return placed_reading(reports.assign(code_scheme="synop"), context, text=text, notes=notes)


def _split_reports(text: str) -> Iterator[_Report]:
    """The reports, without envelopes and NIL reports."""
    report = _Report(0, None, 0)
    for token in _TOKEN.finditer(text + "\nAAXX 01001"):
        if token["groups"]:
            report.start = report.start if report.groups else token.start()
            report.groups += token["groups"].split()
        elif not token["comment"]:
            report.has_end = bool(token["end"])
            is_report = sum(group.isdigit() for group in report.groups) > (not report.has_end)
            if any("XX" in group for group in report.groups):
                # A garbled AAXX line must not leave its reports with the time of the one before.
                report.section_0 = None
            if is_report and "NIL" not in report.groups:
                yield report
            if token["heading"]:
                report = _Report(0, None, ord(token["correction"] or "@") - ord("@"))
            else:
                report = _Report(0, token if token["day"] else report.section_0, report.correction)


def _decode(report: _Report, file_name: str) -> tuple[object, ...]:
    if not report.section_0:
        raise ValueError("the report follows no whole line AAXX YYGGi")
    if not report.has_end:
        raise ValueError('the report is cut short of its "="')
    if not _INDEX_AND_INDICATORS.fullmatch(opening := " ".join(report.groups[:2])):
        raise ValueError(f"{opening[:40]!r} are not a station index and the group iRixhVV")
    return report.groups[0], _time(report.section_0, file_name), report.correction, *decode_clouds(report.groups[2:])


def _time(section_0: re.Match[str], file_name: str) -> datetime:
    """A report states its day and hour. The rest comes from Ogimet's prefix, or else from the file's name."""
    day, hour = int(section_0["day"]), int(section_0["hour"])
    if prefix := section_0["listed_time"] or section_0["compact_time"]:
        year, month, *rest = map(int, re.findall(r"^\d{4}|\d\d?", prefix))
        time = datetime(year, month, rest[0], rest[1], rest[2])
        if (time.day, time.hour) != (day, hour):
            raise ValueError(f"the time {time} disagrees with the report's day {day} and hour {hour}")
        return time
    dates = _DATE_IN_NAME.findall(file_name)
    if len({date[:2] for date in dates}) != 1:
        raise RejectedFileError(
            "SYNOP reports state no year and month, and the file's name does not give one; "
            "put them in the name, as in synop-2023-01.txt"
        )
    year, month, filed_day = (int(part or 0) for part in dates[0])
    if not filed_day or len(set(dates)) > 1:
        return datetime(year, month, day, hour)
    for offset in _DAYS_FROM_FILING:
        if (date := datetime(year, month, filed_day) + timedelta(days=offset)).day == day:
            return date.replace(hour=hour)
    raise RejectedFileError(
        f"reports of day {day} lie far from the date in the file's name, so their month is unclear; "
        "give only their year and month in the name, as in synop-2023-01.txt"
    )


READER = Reader("synop", 1, _recognises, _read, precedence=2)
