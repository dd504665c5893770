"""The logical records of a BSRN station-to-archive file (GCOS-174, 2013)."""

import re
from dataclasses import dataclass

import numpy as np

from skyhouse.python_models.arrays import Floats
from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.radiation.minutes import Rows
from skyhouse.warehouse.readers.radiation.number_rows import NumberRows, first_width, refuse_cut_last_line
from skyhouse.warehouse.readers.spellings import compose_times

_MARKER = re.compile(rb"\*[CU](\d{4})[ \t]*(?:\r?\n|\Z)", re.IGNORECASE)


@dataclass(frozen=True)
class Record:
    """The lines after a marker such as `*U0100`, as a range of the file's bytes."""

    content: bytes
    start: int
    end: int

    @property
    def body(self) -> bytes:
        return self.content[self.start : self.end]

    @property
    def first_line(self) -> int:
        return self.content.count(b"\n", 0, self.start) + 1

    def rows(self, year: int, month: int, fields: dict[str, int], fields_per_line: tuple[int, ...] = ()) -> Rows:
        """The named fields of rows that open with the day and the minute of the day. By default a row is one line."""
        fields_per_line = fields_per_line or (first_width(self.content, self.start, max(fields.values()) + 1),)
        numbers = NumberRows(self.content, self.start, self.end, fields_per_line)
        day, minute, *columns = numbers.columns([0, 1, *fields.values()])
        times = compose_times(year, month, day, minute)
        return Rows(times, dict(zip(fields, map(_without_missing, columns), strict=True)), numbers.line)


def split_records(content: bytes) -> dict[str, Record]:
    """Records by their four-digit number."""
    markers: list[re.Match[bytes]] = []
    # Looking for one byte is many times faster than a pattern, and the records of numbers hold no stars.
    star = content.find(b"*")
    while star >= 0:
        if (marker := _MARKER.match(content, star)) and (not markers or content[star - 1] == ord("\n")):
            markers.append(marker)
        star = content.find(b"*", star + 1)
    records: dict[str, Record] = {}
    for marker, end in zip(markers, [*(marker.start() for marker in markers[1:]), len(content)], strict=True):
        record, number = Record(content, marker.end(), end), marker[1].decode()
        if records.setdefault(number, record) is not record:
            raise RejectedFileError(f"a second record {number}; keep one month in a file", record.first_line - 1)
    refuse_cut_last_line(content)
    return records


def _without_missing(column: Floats) -> Floats:
    column[(column == -999) | (column == -99.9)] = np.nan
    return column
