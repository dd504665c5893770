"""Rows of blank-separated numbers, as the Fortran programs behind the archives write them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle

import numpy as np

from skyhouse.python_models.arrays import Floats
from skyhouse.warehouse.errors import RejectedFileError

DAMAGED = "the file is cut short or damaged, so download it again"

_FIELD = re.compile(rb"(?:^|\s)( *-?\d*)\d(?:(\.)\d+)?(?=\s)")
_FIRST_LINE = re.compile(rb"\s*.*")
_ROWS_IN_CACHE = 2048


@dataclass(frozen=True)
class NumberRows:
    """The rows in `content[start:end]`. A row may span several lines, each with its own count of fields."""

    content: bytes
    start: int
    end: int
    fields_per_line: tuple[int, ...]

    def columns(self, wanted: Sequence[int]) -> Floats:
        """One array for each wanted field, counted from 0 along the row. The other fields are checked too."""
        aligned = self._read_aligned(wanted)
        return self._read_ragged()[list(wanted)] if aligned is None else aligned

    def line(self, row: int) -> int:
        """The line of the file on which a row starts. Slow: meant for messages."""
        return self._numbered_lines()[row * len(self.fields_per_line)][0]

    def _read_aligned(self, wanted: Sequence[int]) -> Floats | None:
        """Read the bytes as a matrix, which needs no lock on the interpreter. None unless all rows match the first."""
        first = re.compile(rb"(?:.*\n){%d}" % len(self.fields_per_line)).match(self.content, self.start, self.end)
        if not first or (self.end - self.start) % len(first[0]):
            return None
        fields = list(_FIELD.finditer(first[0]))
        counts = tuple(len(line.split()) for line in first[0].splitlines())
        if counts != self.fields_per_line or len(fields) != sum(counts):
            return None
        template = np.frombuffer(first[0], np.uint8)
        # Left of its units digit a field may hold a blank, or a sign or digit that is followed by a digit.
        is_padding = np.zeros(len(template), bool)
        for field in fields:
            is_padding[field.start(1) : field.end(1)] = True
        needs_digit = ~is_padding & (template - ord("0") < 10)
        fixed = np.where(is_padding, ord(" "), template).astype(np.uint8)

        rows = np.frombuffer(self.content, np.uint8, self.end - self.start, self.start).reshape(-1, len(template))
        values = np.empty((len(wanted), len(rows)))
        for top in range(0, len(rows), _ROWS_IN_CACHE):
            characters = np.ascontiguousarray(rows[top : top + _ROWS_IN_CACHE].T)
            digits = characters - ord("0")
            is_digit, is_minus = digits < 10, characters == ord("-")
            is_valid = (characters == fixed[:, None]) | (is_digit & needs_digit[:, None])
            is_valid[:-1] |= (is_digit | is_minus)[:-1] & is_digit[1:] & is_padding[:-1, None]
            if not is_valid.all():
                return None
            digits *= is_digit
            for column, field in zip(values, (fields[index] for index in wanted), strict=True):
                places = [place for place in range(field.start(1), field.end()) if place != field.start(2)]
                whole = 10.0 ** np.arange(len(places))[::-1] @ digits[places]
                np.negative(whole, out=whole, where=is_minus[slice(*field.span(1))].any(axis=0))
                column[top : top + _ROWS_IN_CACHE] = whole / 10 ** (field.end() - field.end(2) if field[2] else 0)
        return values

    def _read_ragged(self) -> Floats:
        lines, lines_per_row = self._numbered_lines(), len(self.fields_per_line)
        for (number, line), expected in zip(lines, cycle(self.fields_per_line)):
            if (count := len(line.split())) != expected:
                raise RejectedFileError(f"{count} fields where {expected} belong; {DAMAGED}", number)
        if len(lines) % lines_per_row:
            raise RejectedFileError(f"the rest of this minute is missing; {DAMAGED}", lines[-1][0])
        numbers = _numbers(self.content[self.start : self.end])
        if numbers is None:
            number, line = next((number, line) for number, line in lines if _numbers(line) is None)
            garbled = next(field for field in line.split() if _numbers(field) is None)
            raise RejectedFileError(f"{garbled.decode('latin-1')!r} is not a number; {DAMAGED}", number)
        for part in range(lines_per_row if lines else 0):
            _refuse_shifted_line(lines[part::lines_per_row])
        return numbers.reshape(-1, sum(self.fields_per_line)).T

    def _numbered_lines(self) -> list[tuple[int, bytes]]:
        lines = self.content[self.start : self.end].split(b"\n")
        numbered = enumerate(map(bytes.rstrip, lines), start=self.content.count(b"\n", 0, self.start) + 1)
        return [(number, line) for number, line in numbered if line]


def with_line_feeds(content: bytes) -> bytes:
    """Without the end-of-file mark of DOS, and with line feeds where the lines end in a carriage return alone."""
    content = content.removesuffix(b"\x1a")
    return content if b"\n" in content else content.replace(b"\r", b"\n")


def first_width(content: bytes, start: int, at_least: int) -> int:
    """The fields in the first line from `start`, for formats to which some stations add columns."""
    line = _FIRST_LINE.match(content, start)
    return max(at_least, len(line[0].split()) if line else 0)


def refuse_cut_last_line(content: bytes) -> None:
    """A last line without a line end is whole only if it is as long as some line before it."""
    *earlier, last = (len(line.rstrip()) for line in content[-8192:].split(b"\n"))
    if last and last not in earlier[1:]:
        problem = f"the last line stops short; {DAMAGED} (if it is whole, end it with a line break)"
        raise RejectedFileError(problem, content.count(b"\n") + 1)


def _numbers(text: bytes) -> Floats | None:
    """None unless all fields are plain decimals: NumPy alone would also take "nan", "1e5" and "1_0"."""
    try:
        return None if text.translate(None, b"0123456789+-. \t\r\n\v\f") else np.array(text.split(), np.float64)
    except ValueError:
        return None


def _refuse_shifted_line(lines: list[tuple[int, bytes]]) -> None:
    """Among padded lines of one length, a line of another has lost or gained a character."""
    length, count = Counter(len(line) for _, line in lines).most_common(1)[0]
    if 0.9 * len(lines) < count < len(lines) and b"  " in lines[0][1].strip():
        number, line = next((number, line) for number, line in lines if len(line) != length)
        raise RejectedFileError(f"{len(line)} characters among lines of {length}; {DAMAGED}", number)
