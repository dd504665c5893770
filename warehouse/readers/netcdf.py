"""The one way to open a netCDF file. The library is not thread-safe, and slow to import."""

import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import InputFile

if TYPE_CHECKING:
    from netCDF4 import Dataset

_CLASSIC_SIGNATURES = (b"CDF\x01", b"CDF\x02")
_HDF5_SIGNATURE = b"\x89HDF\r\n\x1a\n"
# The library reads a header in whole blocks, and in memory fails where a small file ends within one.
_READ_AHEAD = bytes(8192)
_DAMAGED = "this netCDF file is damaged or cut short; copy or download it again"
_LIBRARY_LOCK = threading.RLock()


def is_netcdf(file: InputFile) -> bool:
    return file.head.startswith((*_CLASSIC_SIGNATURES, _HDF5_SIGNATURE))


def variable_names(file: InputFile) -> frozenset[str]:
    """For recognising a format: empty for any other kind of file, and a rejection for a damaged netCDF file."""
    if not is_netcdf(file):
        return frozenset()
    with open_netcdf(file) as dataset:
        return frozenset(dataset.variables)


@contextmanager
def open_netcdf(file: InputFile) -> Iterator["Dataset"]:
    """Copy out what you need inside the block: nothing of the dataset may be touched after it."""
    with _LIBRARY_LOCK:
        import netCDF4

        try:
            memory = file.source if isinstance(file.source, bytes) else None
            if file.head.startswith(_CLASSIC_SIGNATURES):
                _check_length(file)
                memory = memory and memory + _READ_AHEAD
            with netCDF4.Dataset("in-memory.nc" if memory else str(file.source), memory=memory) as dataset:
                yield dataset
        except (OSError, RuntimeError, UnicodeError) as error:
            raise RejectedFileError(_DAMAGED) from error


def _check_length(file: InputFile) -> None:
    """netCDF4 would read zeros past the end of a truncated classic file. SciPy notices, without reading the values."""
    from scipy.io import netcdf_file

    try:
        netcdf_file(io.BytesIO(file.source) if isinstance(file.source, bytes) else file.source).close()
    except (ValueError, LookupError, TypeError, OverflowError, MemoryError) as error:
        raise RejectedFileError(_DAMAGED) from error
