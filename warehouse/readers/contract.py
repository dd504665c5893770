"""What a reader is given, and what it gives back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import pyarrow as pa

from skyhouse.warehouse.settings import Settings

HEAD_BYTES = 65_536


@dataclass(frozen=True)
class InputFile:
    """One file, already out of any gzip or zip."""

    name: str
    """Without folders or `.gz`."""
    source: Path | bytes
    """A path where the file lies unpacked on disk, so that a large grid need not be read whole."""
    find_siblings: Callable[[str], list["InputFile"]] = lambda pattern: []
    """The files in the same folder or zip whose names match a glob pattern, in any letter case."""

    @cached_property
    def content(self) -> bytes:
        return self.source if isinstance(self.source, bytes) else self.source.read_bytes()

    @cached_property
    def head(self) -> bytes:
        """Enough of the start to recognise a format by."""
        if isinstance(self.source, bytes):
            return self.source[:HEAD_BYTES]
        with self.source.open("rb") as stream:
            return stream.read(HEAD_BYTES)


@dataclass(frozen=True)
class Position:
    """Where a station or site stands, in degrees north and east."""

    station_code: str
    latitude: float
    longitude: float
    elevation_m: float | None = None
    station_name: str | None = None


@dataclass(frozen=True)
class ReadContext:
    """What a reader may know beyond the file."""

    settings: Settings = field(default_factory=Settings)
    site_option: str | None = None
    """The value of `--site`, for files that nothing else places."""
    loaded_stations: tuple[Position, ...] = ()


@dataclass(frozen=True)
class Reading:
    """Everything that one file holds."""

    tables: Mapping[str, pa.Table]
    """Rows by the name of their table in schema `raw`, without `file_id`. Absent columns become NULL."""
    positions: tuple[Position, ...] = ()
    series: str | None = None
    """Files of one format and series are editions of the same data, as in "ABS 2023-01". Default: the file's name."""
    edition: int = 0
    """The version that the file states for itself. A higher one replaces a lower one of its series."""
    is_simulated: bool = False
    credit: str | None = None
    """How the source asks to be cited."""
    notes: tuple[str, ...] = ()
    """What was corrected or left out, for the ledger and the summary."""


@dataclass(frozen=True)
class Reader:
    """A file format. `read` raises `RejectedFileError` rather than return part of a file."""

    format: str
    version: int
    """Raise it when the same bytes would give other rows: loaded files are then read again."""
    recognises: Callable[[InputFile, ReadContext], bool]
    read: Callable[[InputFile, ReadContext], Reading]
    settings_used: tuple[str, ...] = ("sites",)
    """The fields of `Settings` whose change makes a loaded file worth reading again."""
    precedence: int = 0
    """Where files of two formats cover the same place and time, the higher one decides."""
