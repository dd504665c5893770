"""Files that people keep beside raw lidar files, and that add nothing to them."""

import re

from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import InputFile, ReadContext, Reader, Reading
from skyhouse.warehouse.readers.delimited import find_header, head_text

_TIME = r" *[;,\t] *\d\d/\d\d/\d{4} *[;,\t] *\d\d:\d\d:\d\d"
_LICEL_AS_TEXT = re.compile(rf" *(?P<original>[\w.-]+)[^\n]*\n[^\n]{{0,80}}?(?:{_TIME}){{2}}")
_AIR_COLUMNS = re.compile(r"(alt|height)[^,]*,pres[^,]*,temp[^,]*")


def _is_air_header(names: list[str]) -> bool:
    """Height, pressure and temperature alone: the molecular reference that lidar software asks for."""
    return _AIR_COLUMNS.fullmatch(",".join(sorted(names))) is not None


def _recognises(file: InputFile, context: ReadContext) -> bool:
    return bool(_LICEL_AS_TEXT.match(head_text(file)) or find_header(head_text(file), _is_air_header))


def _read(file: InputFile, context: ReadContext) -> Reading:
    if not (copy := _LICEL_AS_TEXT.match(head_text(file))):
        return Reading({}, notes=("a profile of the air without a time, so not used; lidar layers need none",))
    original = copy["original"]
    if original.lower() == file.name.lower() or not file.find_siblings(original):
        raise RejectedFileError(f"a Licel file converted to rounded text; load the recorder's binary {original}")
    return Reading({}, notes=(f"a text copy of the Licel file {original} beside it; only that one is read",))


READER = Reader("lidar_companion", version=1, recognises=_recognises, read=_read, settings_used=())
