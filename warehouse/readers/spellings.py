"""Numbers and times from text cells, in the ways that people and spreadsheets spell them."""

from contextlib import suppress
from typing import Literal, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike

from skyhouse.python_models.arrays import Ints, Times

DateOrder = Literal["ymd", "dmy", "mdy"]

_NUMBER = r"^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$"
_MONTHS = pa.array(["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"])
_COMPACT_TIME = r"^((?:19|20)\d\d)(\d\d)(\d\d)(?:[t ]?(\d\d):?(\d\d):?(\d\d)?(z?))?$"
_TIME = (
    r"^(?P<first>\d{1,4}|[a-z]{3,9})(?P<separator>[-/. ]) ?(?P<second>\d{1,2}|[a-z]{3,9})[-/., ]+(?P<third>\d{1,4})"
    r"(?:[t_, ]+(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<seconds>\d\d)(?:[.,]\d+)?)? ?(?P<half>[ap]m)?)?"
    r" ?(?P<zone>z|utc|gmt)?(?:(?P<sign>[-+])(?P<zone_hours>[01]\d):?(?P<zone_minutes>[0-5]\d)?)?$"
)
_SPREADSHEET_DAY_OF_1970 = 25_569


class CellError(ValueError):
    """A cell that cannot be read. Its table turns the row into a line and a column."""

    def __init__(self, row: int, problem: str) -> None:
        super().__init__(problem)
        self.row = row


class StatedTimes(NamedTuple):
    """Times to the second: in UTC if the file states their offset, else as its clock read."""

    values: Times
    is_utc: bool


def require(is_valid: ArrayLike | pa.Array, problem: str) -> None:
    """Raise for the first row that is not valid. Null counts as valid."""
    valid = np.asarray(is_valid.fill_null(True) if isinstance(is_valid, pa.Array) else is_valid)
    if not valid.all():
        raise CellError(int(valid.argmin()), problem)


def parse_numbers(cells: pa.Array, among_decimal_commas: bool = False) -> pa.Array:
    """Finite doubles, null where the cell is."""
    if among_decimal_commas:
        _refuse_thousands(cells, ".")
    try:
        numbers = cells.cast(pa.float64())
    except pa.ArrowInvalid:
        cells = pc.replace_substring_regex(_plain(cells), "^[−–]", "-")
        cells = pc.replace_substring_regex(cells, r"^(-?\d{1,3}) (\d{3})\b", r"\1\2")
        if not among_decimal_commas:
            _refuse_thousands(cells, ",")
        cells = pc.replace_substring(cells, ",", ".")
        require(pc.match_substring_regex(cells, _NUMBER), "is not a number; correct it or leave the cell empty")
        numbers = cells.cast(pa.float64())
    require(pc.is_finite(numbers), "is not a finite number; correct it or leave the cell empty")
    return numbers


def _plain(cells: pa.Array) -> pa.Array:
    """Ordinary blanks and digits for typographic ones. Superscripts and the like must not turn into digits."""
    return pc.utf8_normalize(pc.replace_substring_regex(cells, r"\p{No}", "?"), "NFKC")


def _refuse_thousands(cells: pa.Array, mark: str) -> None:
    """A mark is decimal only if some cell shows that it cannot be grouping thousands."""
    is_grouped = pc.match_substring_regex(cells, rf"^[-+]?[1-9]\d?\d?[{mark}]\d{{3}}$")
    if is_grouped.true_count == pc.match_substring(cells, mark).true_count:
        require(pc.invert(is_grouped), f"is ambiguous: {mark!r} may mark decimals or thousands; save plain numbers")


def compose_times(year: ArrayLike, month: ArrayLike, day: ArrayLike, minute_of_day: ArrayLike = 0) -> Times:
    """Times from whole numbers, NaT where there is no such date. Minute 1440 is the midnight that ends the day."""
    year, month, day, minute = (np.asarray(part, dtype=np.int64) for part in (year, month, day, minute_of_day))
    months = ((year - 1970) * 12 + month - 1).astype("datetime64[M]")
    days = months.astype("datetime64[D]") + (day - 1)
    exists = (year >= 1800) & (year < 2200) & (month >= 1) & (month <= 12) & (day >= 1) & (days < months + 1)
    exists = exists & (minute >= 0) & (minute <= 1440)
    return np.where(exists, days.astype("datetime64[s]") + minute * 60, np.datetime64("NaT", "s"))


def parse_times(cells: pa.Array, date_order: DateOrder | None = None) -> StatedTimes:
    """ISO 8601, other orders and separators, month names, AM and PM, Unix time and spreadsheet day numbers."""
    require(cells.is_valid(), "is not a time; fill it in or delete the row")
    for zone in (None, "UTC"):
        with suppress(pa.ArrowInvalid):
            times = cells.cast(pa.timestamp("s", zone)).to_numpy()
            require((times >= np.datetime64("1800")) & (times < np.datetime64("2200")), "has an impossible year")
            return StatedTimes(times, zone is not None)
    cells = pc.utf8_lower(_plain(cells))
    cells = pc.replace_substring_regex(cells, _COMPACT_TIME, r"\1-\2-\3 \4:\5:\6\7")
    cells = pc.replace_substring_regex(cells, r" ?:+(z?)$", r"\1")
    for pattern, seconds_each, zero, is_utc in (
        (r"^\d{9,10}([.,]\d+)?$", 1, 0, True),
        (r"^\d{12,13}$", 0.001, 0, True),
        (r"^[1-6]\d{4}([.,]\d+)?$", 86_400, _SPREADSHEET_DAY_OF_1970, False),
    ):
        if pc.match_substring_regex(cells, pattern).false_count == 0:
            counts = pc.replace_substring(cells, ",", ".").cast(pa.float64()).to_numpy()
            return StatedTimes(np.rint((counts - zero) * seconds_each).astype("datetime64[s]"), is_utc)
    return _parse_written_times(cells, date_order)


def _parse_written_times(cells: pa.Array, date_order: DateOrder | None) -> StatedTimes:
    parts = pc.extract_regex(cells, _TIME)
    require(parts.is_valid(), "is not a time; write it as 2021-03-25 14:30")
    hour, minute, second, zone_hours, zone_minutes = (
        _whole_numbers(parts.field(name)) for name in ("hour", "minute", "seconds", "zone_hours", "zone_minutes")
    )
    half, sign, zone = (parts.field(name).to_numpy(zero_copy_only=False) for name in ("half", "sign", "zone"))
    require((minute < 60) & (second < 60) & ((half == "") | (hour <= 12)), "is not a time of day")
    hour = np.where(half == "", hour, hour % 12 + 12 * (half == "pm"))
    has_offset = (sign != "") | (zone != "")
    require(has_offset == has_offset[0], "differs from the first row in stating a UTC offset; state it in all or none")
    offset_s = np.where(sign == "-", -60, 60) * (zone_hours * 60 + zone_minutes)
    return StatedTimes(_settle_date_order(parts, hour * 60 + minute, date_order) + second - offset_s, has_offset[0])


def _settle_date_order(parts: pa.StructArray, minute_of_day: Ints, date_order: DateOrder | None) -> Times:
    """The one order of day, month and year that fits the whole column."""
    fields = [parts.field(name) for name in ("first", "second", "third")]
    year_first = len(fields[0][0].as_py()) == 4 and fields[0][0].as_py().isdigit()
    orders: tuple[DateOrder, ...] = ("dmy", "mdy", "ymd")
    if year_first:
        orders = ("ymd",)
    elif parts.field("separator")[0].as_py() == "." and date_order is None:
        orders = ("dmy",)
    elif date_order is not None and all(field[0].as_py().isdigit() for field in fields):
        orders = (date_order,)
    readings = []
    for order in orders:
        year, month, day = (fields[order.index(letter)] for letter in "ymd")
        years = _whole_numbers(year)
        years = np.where(pc.equal(pc.utf8_length(year), 2), (years + 31) % 100 + 1969, years)
        named_month = pc.index_in(pc.utf8_slice_codeunits(month, 0, 3), _MONTHS).fill_null(-1).to_numpy() + 1
        readings.append(compose_times(years, _whole_numbers(month) + named_month, _whole_numbers(day), minute_of_day))
    readings.sort(key=lambda times: np.isnat(times).sum())
    require(~np.isnat(readings[0]), "is not a date and time that exists")
    for rival in readings[1:]:
        if not np.isnat(rival).any():
            require(rival == readings[0], "is ambiguous in its order of day and month; write dates as 2021-03-25")
    return readings[0]


def _whole_numbers(digits: pa.Array) -> Ints:
    """Zero for a part that is absent or a word."""
    return pc.if_else(pc.utf8_is_digit(digits), digits, "0").cast(pa.int64()).to_numpy()
