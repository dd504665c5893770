"""Observers' cloud reports in record 1000 of a BSRN file, whose layout each station chooses."""

import re
from contextlib import suppress
from datetime import datetime, timedelta

from skyhouse.warehouse.readers.observers.synop_groups import CloudCodes, decode_clouds

_CODED = re.compile(r" *(\d\d)(\d\d)[\d/] +\S{5} ")
# After the day and minute, the codes N, Nh and CH stand at fixed columns.
_COLUMN_LAYOUTS = (
    # Syowa and the other Japanese stations, and Ny-Ålesund in earlier years.
    re.compile(r".{39} (?P<total>[\d/]) (?P<low>[\d/]) [\d/] [\d/] (?P<high>[\d/]) .{0,12}"),
    # Neumayer and Ny-Ålesund.
    re.compile(r".{61} (?P<high>[\d/]) (?P<total>[\d/]) (?P<low>[\d/])( .*)?"),
)
# Stations without observers fill the first of those layouts every minute, so such rows are passed over in bulk.
_LINE_WORTH_READING = re.compile(rb"\n(?!.{39} / . . . . )(.*\S)")


def read_reports(body: bytes, year: int, month: int) -> tuple[list[tuple[datetime, CloudCodes]], int]:
    """The reports that give a total cloud amount, and the number of lines that could not be understood."""
    lines = _LINE_WORTH_READING.findall(b"\n" + body)
    reports = []
    for line in lines:
        with suppress(ValueError):
            reports.append(_read_report(line.decode("latin-1"), datetime(year, month, 1)))
    return [report for report in reports if report[1].total_amount_code is not None], len(lines) - len(reports)


def _read_report(line: str, month: datetime) -> tuple[datetime, CloudCodes]:
    if coded := _CODED.match(line):
        groups = line.rstrip("=").split()[2:]
        # Most stations leave out the group iRixhVV, which brings the temperature group 1sTTT forward.
        has_visibility_group = len(groups) > 2 and groups[2].startswith("1")
        return month.replace(day=int(coded[1]), hour=int(coded[2])), decode_clouds(groups[has_visibility_group:])
    columns = next(filter(None, (layout.fullmatch(line) for layout in _COLUMN_LAYOUTS)), None)
    if not columns or not 0 <= (minute := int(line[3:8])) <= 1440:
        raise ValueError("not a known layout")
    codes = (None if code == "/" else int(code) for code in columns.group("total", "low", "high"))
    return month.replace(day=int(line[:3])) + timedelta(minutes=minute), CloudCodes(*codes)
