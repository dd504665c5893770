"""RIHMI-WDC's eight-term data (meteo.ru): exports from AISORI, and the bulk archive Srok8c."""

import re
from itertools import accumulate

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import InputFile, ReadContext, Reader, Reading
from skyhouse.warehouse.readers.delimited import decode_text, head_text
from skyhouse.warehouse.readers.observers.reports import placed_reading, refuse_cut_ending
from skyhouse.warehouse.readers.observers.rihmi_layouts import (
    BULK_LAYOUT,
    FIELD_NAMES,
    HIGHEST_CODES,
    Layout,
    listed_stations,
    read_layout,
)
from skyhouse.warehouse.readers.spellings import CellError, compose_times, require

_CREDIT = "All-Russia Research Institute of Hydrometeorological Information, World Data Centre (RIHMI-WDC), meteo.ru"
# Blank lines and lines with a word, which people put above the records. A record with a word in it is no title.
_TITLE = re.compile(r"(?:(?:[^\w\r\n]*|(?!\W*\d{5}[\W0]+\d{4}\W)(?=[^\r\n]*[^\W\d]{3})[^\r\n]*)(?:\r\n?|\n)){0,20}+")
# A data frame writes whole numbers as 12.0, above all in columns with blanks.
_ZERO_DECIMALS = r"(?:[.,]0+)?"
_STATION_AND_DATE = re.compile(
    rf" *\d{{5}}{_ZERO_DECIMALS} *([ ;,\t]) *(?:18|19|20)\d\d{_ZERO_DECIMALS}(?: *\1 *\d\d?{_ZERO_DECIMALS}){{2}}\b"
)
_MISSING_CODE = 99


def _recognises(file: InputFile, context: ReadContext) -> bool:
    head = head_text(file).replace('"', "")
    title = _title(head)
    # Under a row of words it could be any table, unless a field list lies beside it.
    return bool(_STATION_AND_DATE.match(head, len(title)) and (not title.strip() or file.find_siblings("fld*")))


def _title(text: str) -> str:
    return title[0] if (title := _TITLE.match(text)) else ""


def _read(file: InputFile, context: ReadContext) -> Reading:
    text = decode_text(file.content).replace('"', "")
    all_lines = pa.array(text.splitlines(), pa.string())
    filled = np.flatnonzero(pc.match_substring_regex(all_lines, r"[^\s;,\x1a]"))
    filled = filled[filled >= len(_title(text).splitlines())]
    lines = all_lines.take(filled)
    separator = next((mark for mark in ";\t," if lines[0].as_py().count(mark) > 2), " ")
    try:
        layout = _find_layout(file, lines, separator)
        if separator == " " and not text.endswith(("\n", "\r", "\x1a")):
            is_whole = np.arange(len(lines)) < len(lines) - (len(lines[-1].as_py()) < _width(layout))
            require(is_whole, "the file stops in the middle of a record")
        if separator != " " and layout[-1].column:
            refuse_cut_ending(text, separator)
        reports = _reports(_split(lines, layout, separator))
    except CellError as error:
        raise RejectedFileError(f"{error}; correct it or export the data again", filled[error.row] + 1) from None
    lists = [listed_stations(sibling) for sibling in file.find_siblings("statlist*")]
    fellows = [station for listed in lists if reports["station_id"][0] in listed for station in listed]
    return placed_reading(reports, context, text=text, credit=_CREDIT, fellow_stations=fellows)


def _find_layout(file: InputFile, lines: pa.Array, separator: str) -> Layout:
    """The field list of the same export, else the only description beside the file that fits its records."""
    export = re.match(r"wr(\d+)", file.name, re.IGNORECASE)
    own_lists = file.find_siblings(f"fld{export[1]}[!0-9]*") if export else []
    described = {read_layout(sibling) for sibling in own_lists or file.find_siblings("fld*")}
    described |= set() if own_lists else {read_layout(sibling) for sibling in file.find_siblings("*.ddl")}
    fitting = [layout for layout in described if layout and _fits(lines, layout, separator)]
    if not fitting and _fits(lines, BULK_LAYOUT, separator):
        fitting = [BULK_LAYOUT]
    if len(fitting) != 1:
        count = "several field lists" if fitting else "no field list (fld*.txt) or record description (*.ddl)"
        raise RejectedFileError(
            f"RIHMI-WDC data have no header, and {count} beside the file can describe its records; "
            "load the export's zip, or keep the file in a folder with its own field list"
        )
    columns = {field.column for field in fitting[0]}
    for column in ("high_form_code", "station_id", "year", "month", "day", "hour"):
        if column not in columns:
            lack = "no high-cloud field" if columns & HIGHEST_CODES.keys() else "no cloud fields"
            lack = lack if column == "high_form_code" else f"no field for the {column.removesuffix('_id')}"
            raise RejectedFileError(
                f"the export has {lack}; export eight-term data again with «{FIELD_NAMES[column].capitalize()}»"
            )
    return fitting[0]


def _width(layout: Layout) -> int:
    return sum(field.width for field in layout)


def _fits(lines: pa.Array, layout: Layout, separator: str) -> bool:
    """Whether the longest of the first records is as long as the layout, but for a separator at the end."""
    first_lines = lines[:100].to_pylist()
    if separator == " ":
        return max(map(len, first_lines)) - _width(layout) in (0, 1)
    return first_lines[0].count(separator) - len(layout) in ((-1, 0) if first_lines[0][-1] == separator else (-1,))


def _split(lines: pa.Array, layout: Layout, separator: str) -> dict[str, pa.Array]:
    """The cells of the loaded fields. A missing value is blank, so blanks cannot serve to split a record."""
    if separator != " ":
        cells = pc.split_pattern(lines, separator)
        require(pc.equal(pc.list_value_length(cells), len(cells[0])), "the record has too few or too many fields")
        return {field.column: pc.list_element(cells, place) for place, field in enumerate(layout) if field.column}
    # Values are right-aligned, so a lost or surplus character moves a digit into a separator's place.
    aligned = "".join(
        f"(?P<{field.column}>{' ' if place else '.'}.{{{field.width - 1}}})" if field.column else f".{{{field.width}}}"
        for place, field in enumerate(layout)
    )
    ends = pa.array([*accumulate(field.width for field in layout), _width(layout) + 1], pa.int32())
    require(pc.is_in(pc.utf8_length(lines), ends), "the record is cut short or too long")
    cells = pc.extract_regex(pc.utf8_rpad(lines, _width(layout)), "^" + aligned)
    require(cells.is_valid(), "the record's fields are out of line")
    return {field.column: cells.field(field.column) for field in layout if field.column}


def _reports(cells: dict[str, pa.Array]) -> pd.DataFrame:
    fields = pd.DataFrame()
    for column, padded in cells.items():
        digits = pc.replace_substring_regex(pc.utf8_trim_whitespace(padded), rf"^(\d+){_ZERO_DECIMALS}$", r"\1")
        pattern = r"^\d{0,2}$" if column.endswith(("_code", "_flag")) else r"^\d{1,5}$"
        require(pc.match_substring_regex(digits, pattern), f"the {column.replace('_', ' ')} is not a whole number")
        digits = pc.if_else(pc.equal(digits, ""), None, digits)
        fields[column] = (digits if column.endswith(("_id", "_flag")) else digits.cast(pa.int32())).to_pandas()
    year, month, day, hour = (fields.pop(part) for part in ("year", "month", "day", "hour"))
    times = compose_times(year, month, day, hour * 60)
    require(~np.isnat(times), "there is no such date and hour")
    for column in HIGHEST_CODES.keys() & cells.keys():
        fields[column] = fields[column].where(fields[column] != _MISSING_CODE)
        require(~(fields[column] > HIGHEST_CODES[column]), f"«{FIELD_NAMES[column]}» is above {HIGHEST_CODES[column]}")
    return fields.assign(station_id=fields["station_id"].str.zfill(5), time_utc=times, code_scheme="rihmi")


READER = Reader("rihmi", 1, _recognises, _read, precedence=4)
