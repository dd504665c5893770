"""Text, and tables as people save them: any usual separator, a title above, blank rows, names in any letter case."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice

import chardet
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
from numpy.typing import ArrayLike

from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import InputFile
from skyhouse.warehouse.readers.spellings import CellError, DateOrder, StatedTimes, parse_numbers, parse_times, require

HeaderTest = Collection[str] | Callable[[list[str]], bool]
"""The names that a header must hold, or a test of a row's names as `plain_name` gives them."""

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251", "cp1252")
_MOST_TITLE_LINES = 200
_MISSING = pa.array(["", "NA", "na", "N/A", "n/a", "#N/A", "NaN", "nan", "NAN", "NULL", "null", "None"])
_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|$)")


def decode_text(content: bytes, encoding: str | None = None) -> str:
    """Text without a byte-order mark. Bytes that mean nothing become U+FFFD, which no number or time accepts."""
    encoding = encoding or chardet.detect(content, include_encodings=_ENCODINGS)["encoding"] or "utf-8"
    return content.decode(encoding, errors="replace").removeprefix("\ufeff")


def head_text(file: InputFile) -> str:
    """The start of a file as text, decoded once however many readers look at it."""
    return _decode_head(file.head)


_decode_head = lru_cache(maxsize=8)(decode_text)


def plain_name(name: str) -> str:
    """A column name in lower case, with one blank for each run of blanks and underscores."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("_", " ").split())


@dataclass(frozen=True)
class Header:
    """A table's row of names, and where it lies in the text."""

    names: list[str]
    """As `plain_name` gives them."""
    delimiter: str
    line: int
    title: str
    """All the text above."""
    end: int


def find_header(text: str, wanted: HeaderTest) -> Header | None:
    """The first row that passes the test. On `head_text` this is the cheap way to recognise a table."""
    is_header = wanted if callable(wanted) else {plain_name(name) for name in wanted}.issubset
    for number, line in enumerate(islice(_LINE.finditer(text), _MOST_TITLE_LINES), start=1):
        if "\0" in line[1] or len(line[1]) > csv.field_size_limit():
            return None
        for delimiter in sorted("\t;,|", key=line[1].count, reverse=True):
            if delimiter in line[1]:
                cells = next(csv.reader([line[1]], delimiter=delimiter, skipinitialspace=True))
                if is_header(names := [plain_name(cell) for cell in cells]):
                    return Header(names, delimiter, number, text[: line.start()], line.end())
    return None


def read_table(text: str, wanted: HeaderTest) -> "Table":
    """The table under the first row that passes the test."""
    header = find_header(text, wanted)
    if header is None:
        names = "" if callable(wanted) else f" ({', '.join(wanted)})"
        raise RejectedFileError(f"no row holds the expected column names{names}; restore the header")
    return Table(header, text[header.end :])


class Table:
    """Columns by name, in any letter case. Every fault is a `RejectedFileError` with its line and column."""

    def __init__(self, header: Header, body: str) -> None:
        self.header = header
        self._body = body
        self._columns = self._split_regular_rows() or self._split_any_rows()

    def __len__(self) -> int:
        return len(self._columns[0])

    def __contains__(self, name: str) -> bool:
        return plain_name(name) in self.header.names

    def text(self, name: str) -> pa.Array:
        """Strings without surrounding blanks; null for an empty cell, NA, NaN and the like."""
        cells = self._cells(name)
        return pc.if_else(pc.is_in(cells, _MISSING), None, cells)

    def numbers(self, name: str, cells: pa.Array | None = None) -> pa.Array:
        """Doubles, null where missing. `cells` stands in for the column's text, after a format's own cleaning."""
        cells = self.text(name) if cells is None else cells
        with self.blaming(name):
            if not self._body.endswith(("\n", "\r")) and plain_name(name) == self.header.names[-1]:
                _refuse_cut_number(cells)
            return parse_numbers(cells, self._has_decimal_commas)

    def integers(self, name: str) -> pa.Array:
        """Whole numbers, also when written as 3.0; null where missing."""
        numbers = self.numbers(name)
        self.require(name, pc.equal(numbers, pc.floor(numbers)), "is not a whole number")
        self.require(name, pc.less(pc.abs(numbers), 2.0**53), "is too large")
        return numbers.cast(pa.int64())

    def times(self, *names: str, date_order: DateOrder | None = None) -> StatedTimes:
        """The times in one column, or in a date column and a time column. None may be missing."""
        with self.blaming(*names):
            return parse_times(pc.binary_join_element_wise(*map(self.text, names), " "), date_order)

    def require(self, name: str, is_valid: ArrayLike | pa.Array, problem: str) -> None:
        """Reject the file at the first row that is not valid. `problem` follows the cell's value: "is above 10"."""
        with self.blaming(name):
            require(is_valid, problem)

    def count_filled(self, but: str) -> int:
        """The number of cells that hold anything, outside the columns whose names start with a pattern."""
        named = zip(self.header.names, self._columns, strict=False)
        return sum(pc.not_equal(column, "").true_count for name, column in named if not re.match(but, name))

    def line(self, row: int) -> int:
        """The line of the file on which a row ends. Slow: meant for messages."""
        return next(islice(self._rows(), row, None))[0]

    @contextmanager
    def blaming(self, *names: str) -> Iterator[None]:
        """Turn a `CellError` into a rejection that gives the line, the column and the value."""
        try:
            yield
        except CellError as error:
            value = " ".join(self._cells(name)[error.row].as_py() for name in names)
            problem = f"{value[:60]!r} in column {' and '.join(map(repr, names))} {error}"
            raise RejectedFileError(problem, self.line(error.row)) from None

    def _cells(self, name: str) -> pa.Array:
        count = self.header.names.count(plain_name(name))
        if count != 1:
            problem = f"{count} columns are named {name!r}; keep one" if count else f"there is no column {name!r}"
            raise RejectedFileError(problem, self.header.line)
        return pc.utf8_trim_whitespace(self._columns[self.header.names.index(plain_name(name))])

    @cached_property
    def _has_decimal_commas(self) -> bool:
        """Whether some cell near the top has a comma that cannot be grouping thousands."""
        cells = pa.concat_arrays([column[:1000] for column in self._columns])
        return pc.match_substring_regex(cells, r"^\s*-?\d+,(\d\d?|\d{4,})\s*$").true_count > 0

    def _split_regular_rows(self) -> list[pa.Array] | None:
        """Arrow's fast split, which serves if every row is data and all have the same number of cells."""
        first_line, first_row = next(self._rows(), (0, []))
        if first_line != self.header.line + 1:
            return None
        positions = [str(position) for position in range(len(first_row))]
        try:
            table = pyarrow.csv.read_csv(
                pa.BufferReader(self._body.encode()),
                pyarrow.csv.ReadOptions(column_names=positions, use_threads=False),
                pyarrow.csv.ParseOptions(delimiter=self.header.delimiter, newlines_in_values=True),
                pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(positions, pa.string()), check_utf8=False),
            )
        except pa.ArrowInvalid:
            return None
        columns = [column.combine_chunks() for column in table.columns]
        all_are_data = pc.match_substring_regex(columns[0], r"^\d").false_count == 0
        has_surplus = any(pc.any(pc.not_equal(column, "")).as_py() for column in columns[self._width :])
        # Arrow takes a quote after a blank for text, and lets one that is never closed swallow the rest.
        has_odd_quotes = '"' in self._body and (f'{self.header.delimiter} "' in self._body or self._body.count('"') % 2)
        return columns if all_are_data and not has_surplus and not has_odd_quotes else None

    def _split_any_rows(self) -> list[pa.Array]:
        rows = [cells[: self._width] for _, cells in self._rows()]
        if not rows:
            raise RejectedFileError("there are no rows under the header; save or download it again", self.header.line)
        return [pa.array(column, pa.string()) for column in zip(*rows, strict=True)]

    @cached_property
    def _width(self) -> int:
        """The number of columns, without unnamed ones at the end."""
        return max(position for position, name in enumerate(self.header.names, start=1) if name)

    def _rows(self) -> Iterator[tuple[int, list[str]]]:
        """Line numbers and cells, without comments, repeated headers, and rows of blanks, dashes or units."""
        lines = io.StringIO(self._body, newline="")
        stripped_lines = (re.sub(r'" +(\r?\n?)$', r'"\1', line) if '" ' in line else line for line in lines)
        rows = csv.reader(stripped_lines, delimiter=self.header.delimiter, skipinitialspace=True, strict=True)
        has_begun = False
        try:
            for cells in rows:
                line, joined = self.header.line + rows.line_num, " ".join(cells).strip()
                if not joined[:1].isdigit() and self._is_filler(cells, joined, has_begun):
                    continue
                has_begun = True
                if len(cells) < self._width or "".join(cells[max(self._width, len(self.header.names)) :]).strip():
                    problem = f"{len(cells)} cells under {self._width} column names; the row is cut short or damaged"
                    raise RejectedFileError(f"{problem}, so correct it or get the file again", line)
                yield line, cells
        except csv.Error as error:
            problem = f"a quoted cell is damaged ({error}); correct it or get the file again"
            raise RejectedFileError(problem, self.header.line + rows.line_num) from None

    def _is_filler(self, cells: list[str], joined: str, has_begun: bool) -> bool:
        is_comment = joined.startswith("#") and not any(re.fullmatch(r"-?[\d.,]+", cell) for cell in cells)
        is_units = not has_begun and not re.search(r"\d\d|(^| )\d( |$)", joined)
        is_header = plain_name(cells[0] if cells else "") == self.header.names[0] and (
            [plain_name(cell) for cell in cells] == self.header.names
        )
        return not joined.strip("-=_ \x1a") or is_comment or is_units or is_header


def _refuse_cut_number(cells: pa.Array) -> None:
    """A file that stops without a line end, on a number shorter than any of many before it, was cut there."""
    lengths = pc.utf8_length(cells).drop_null().to_numpy()
    if cells[-1].is_valid and len(lengths) >= 10 and lengths[-1] < lengths[:-1].min():
        raise CellError(len(cells) - 1, "seems cut short; get the file again, or end its last line with a line break")
