"""Files as they are delivered: plain, gzipped or in a zip."""

import gzip
import hashlib
import io
import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import IO, Self, cast

from isal import igzip, isal_zlib

from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import InputFile

_MIB = 2**20
MAX_BYTES = 2048 * _MIB
MAX_NETCDF_BYTES = 65_536 * _MIB
"""An unpacked netCDF file is read in place, so it may be larger."""
MAX_EXPANSION = 200
"""Real files unpack to some 5 to 30 times their size."""
_ANY_EXPANSION_BYTES = 64 * _MIB

_GZIP_MAGIC = b"\x1f\x8b"
_ZIP_MAGIC = b"PK\x03\x04"
_NETCDF_MAGICS = (b"CDF", b"\x89HDF")
_ISAL_ERROR = cast(type[Exception], isal_zlib.error)  # Its stub calls the class an instance.
_DAMAGE = (EOFError, ValueError, zlib.error, _ISAL_ERROR, lzma.LZMAError, gzip.BadGzipFile, zipfile.BadZipFile)


@dataclass(frozen=True)
class Delivery:
    """A file on disk, or one member of a zip on disk."""

    path: Path
    member: str = ""

    @classmethod
    def from_text(cls, path_text: str, member: str) -> Self:
        path = re.sub(rb"\\x([89a-f][0-9a-f])", lambda escape: bytes([int(escape[1], 16)]), path_text.encode())
        return cls(Path(os.fsdecode(path)), member)

    @property
    def path_text(self) -> str:
        """Bytes that are not UTF-8, as in names from old Windows disks, are escaped so that a table can hold them."""
        return os.fsencode(self.path).decode(errors="backslashreplace")

    @property
    def name(self) -> str:
        return PurePosixPath(self.member or self.path_text).name

    def __str__(self) -> str:
        return f"{self.member} in {self.path_text}" if self.member else self.path_text

    def exists(self) -> bool:
        try:
            if self.member:
                return self.member in _archive(self.path).NameToInfo
            return self.path.is_file() and members_of(self.path) == [self]
        except (OSError, RuntimeError, *_DAMAGE):
            return False

    def sha256(self) -> str:
        with self._opened() as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()  # type: ignore[arg-type]

    def unpack(self) -> InputFile:
        with self._opened() as stream:
            magic = stream.read(4)
            stream.seek(0)
            if magic == _ZIP_MAGIC:
                raise RejectedFileError("a workbook, or a zip inside a zip; save it as CSV or unpack it")
            if magic.startswith(_GZIP_MAGIC):
                source: Path | bytes = _gunzip(stream.read())
            else:
                source = stream.read() if self.member else self.path
        name = self.name[:-3] if self.name.lower().endswith(".gz") else self.name
        return InputFile(name, source, self._siblings)

    def _siblings(self, pattern: str) -> list[InputFile]:
        if self.member:
            folder = PurePosixPath(self.member).parent
            beside = [other for other in members_of(self.path) if PurePosixPath(other.member).parent == folder]
        else:
            beside = [Delivery(path) for path in sorted(self.path.parent.iterdir()) if path.is_file()]
        return [other.unpack() for other in beside if fnmatch(other.name.lower().removesuffix(".gz"), pattern.lower())]

    @contextmanager
    def _opened(self) -> Iterator[IO[bytes]]:
        try:
            with self._open_within_limits() as stream:
                yield stream
        except _DAMAGE as error:
            raise RejectedFileError(f"the zip is cut short or damaged ({error}); download it again") from None
        except (OSError, RuntimeError) as error:  # zipfile raises RuntimeError for a password or unknown method
            raise RejectedFileError(f"cannot be opened: {getattr(error, 'strerror', None) or error}") from None

    def _open_within_limits(self) -> IO[bytes]:
        if self.member:
            archive = _archive(self.path)
            entry = archive.getinfo(self.member)
            _check_size(entry.file_size, _unpacked_limit(entry.compress_size))
            return archive.open(entry)
        magic = _magic(self.path)
        if magic == _ZIP_MAGIC:
            _archive(self.path)  # A zip that was not opened into its members is damaged, or is a workbook.
        _check_size(self.path.stat().st_size, MAX_NETCDF_BYTES if magic.startswith(_NETCDF_MAGICS) else MAX_BYTES)
        return self.path.open("rb")


def members_of(path: Path) -> list[Delivery]:
    """The files in a zip, or else the file itself, whose faults then show when it is opened."""
    try:
        names = _archive(path).namelist() if _magic(path) == _ZIP_MAGIC else []
    except (OSError, RuntimeError, *_DAMAGE):
        names = []
    is_office_document = "[Content_Types].xml" in names or "mimetype" in names
    members = [Delivery(path, name) for name in sorted(names) if not name.endswith("/")]
    return members if members and not is_office_document else [Delivery(path)]


def _magic(path: Path) -> bytes:
    with path.open("rb") as stream:
        return stream.read(4)


def _archive(path: Path) -> zipfile.ZipFile:
    return _archive_as_of(path, path.stat().st_ctime_ns)


@lru_cache(maxsize=2)
def _archive_as_of(path: Path, changed_ns: int) -> zipfile.ZipFile:
    """Cached, because listing a zip anew for each of its members takes quadratic time."""
    return zipfile.ZipFile(path)


def _gunzip(packed: bytes) -> bytes:
    limit = _unpacked_limit(len(packed))
    pieces: list[bytes] = []
    size = 0
    try:
        with igzip.open(io.BytesIO(packed)) as stream:
            while piece := stream.read1(_MIB):
                pieces.append(piece)
                size += len(piece)
                _check_size(size, limit)
    except _DAMAGE:
        line = sum(piece.count(b"\n") for piece in pieces) + 1
        raise RejectedFileError("the gzip data are cut short or damaged from here; download it again", line) from None
    return b"".join(pieces)


def _unpacked_limit(packed_bytes: int) -> int:
    return min(MAX_BYTES, max(_ANY_EXPANSION_BYTES, MAX_EXPANSION * packed_bytes))


def _check_size(size_bytes: int, limit_bytes: int) -> None:
    if size_bytes > limit_bytes:
        raise RejectedFileError(
            f"too large: it holds more than the limit of {limit_bytes // _MIB:,} MiB for such a file; "
            "if it is real data, unpack it or split it by period"
        )
