"""The files that describe RIHMI-WDC's headerless data: field lists, record descriptions and station lists."""

import re
from typing import NamedTuple

from skyhouse.warehouse.readers.contract import InputFile, ReadContext, Reader, Reading
from skyhouse.warehouse.readers.delimited import head_text, plain_name

FIELD_NAMES = {
    "station_id": "синоптический индекс станции",
    "year": "год по гринвичу",
    "month": "месяц по гринвичу",
    "day": "день по гринвичу",
    "hour": "срок по гринвичу",
    "total_amount_code": "общее количество облачности",
    "low_amount_code": "количество облачности нижнего яруса",
    "high_form_code": "форма облаков верхнего яруса",
}
HIGHEST_CODES = {"total_amount_code": 13, "low_amount_code": 13, "high_form_code": 9}

_COLUMNS = {name: column for column, name in FIELD_NAMES.items()} | {"индекс вмо": "station_id"}
_LISTED_FIELD = re.compile(r"^\s*\d+\s+\d+\s+([1-9]\d?)(?:[,.]\d)?\s+([а-яё][^\r\n]*)", re.MULTILINE | re.IGNORECASE)
_DESCRIBED_FIELD = re.compile(r"\bF[AC]\(([1-9]\d?)(?:,\d)?\)[^/\r\n]*(?://([^\r\n]*))?")
_LISTED_STATION = re.compile(r"^\s*(\d{5})\s+[^\d\s]", re.MULTILINE)


class Field(NamedTuple):
    """`column` is None for a field that is not loaded. `width` includes the separator before the value."""

    column: str | None
    width: int


Layout = tuple[Field, ...]

# Srok8c.ddl: the station and UTC term, then local time and visibility, then the clouds with their flags.
BULK_LAYOUT = (
    *map(Field, ("station_id", "year", "month", "day", "hour", None), (5, 5, 3, 3, 3, 33)),
    *map(Field, ("total_amount_code", "total_amount_flag", "low_amount_code", "low_amount_flag"), (3, 2, 3, 2)),
    *map(Field, ("high_form_code", "high_form_flag", None), (3, 2, 229)),
)


def read_layout(file: InputFile) -> Layout:
    """The fields of a field list (fld*.txt) or a record description (*.ddl); none for any other file."""
    text = head_text(file)
    if re.search(r"^\s*RECORD\s", text, re.MULTILINE):
        named_widths = [(name, int(width)) for width, name in _DESCRIBED_FIELD.findall(text)]
    elif _LISTED_FIELD.match(text):
        listed = enumerate(_LISTED_FIELD.findall(text))
        named_widths = [(name, int(width) + (position > 0)) for position, (width, name) in listed]
    else:
        return ()
    fields: list[Field] = []
    for name, width in named_widths:
        column = _COLUMNS.get(plain_name(name))
        if "качеств" in name.casefold() and fields and fields[-1].column in HIGHEST_CODES:
            column = f"{fields[-1].column}".replace("_code", "_flag")
        fields.append(Field(column, width))
    return tuple(fields)


def listed_stations(file: InputFile) -> list[str]:
    """The WMO indexes in a station list (statlist*.txt); none for any other file."""
    return _LISTED_STATION.findall(head_text(file)) if file.name.casefold().startswith("statlist") else []


def _recognises(file: InputFile, context: ReadContext) -> bool:
    return bool(listed_stations(file)) or any(field.column for field in read_layout(file))


def _read(file: InputFile, context: ReadContext) -> Reading:
    if stations := listed_stations(file):
        return Reading({}, notes=(f"a list of {len(stations)} station(s); it holds no reports",))
    has_high_cloud = any(field.column == "high_form_code" for field in read_layout(file))
    caveat = "" if has_high_cloud else ", and has no high-cloud field, so those cannot be loaded"
    return Reading({}, notes=(f"describes the fields of the data files beside it{caveat}",))


READER = Reader("rihmi_companion", 1, _recognises, _read, settings_used=())
