"""A damaged file is refused, or gives nothing that the whole one does not."""

from contextlib import suppress

import numpy as np
import pytest

from skyhouse.warehouse.errors import RejectedFileError
from tests.lidar_files import eprofile, licel, read, rows
from tests.warehouse.readers.lidar.test_profile_csv import long
from tests.warehouse.readers.lidar.test_sounding_table import TABLE


@pytest.fixture(params=["licel", "netcdf3", "netcdf4", "table", "csv"])
def content(request, tmp_path):
    if request.param.startswith("netcdf"):
        return eprofile(tmp_path / "a.nc", file_format={"3": "NETCDF3_CLASSIC", "4": "NETCDF4"}[request.param[-1]])
    return {"licel": licel(), "table": TABLE.encode(), "csv": long().encode()}[request.param]


def surviving_rows(content):
    with suppress(RejectedFileError):
        return rows(content) if read(content) else []
    return []


def test_truncation_never_changes_a_value(content):
    whole = rows(content)
    for length in np.random.default_rng(0).integers(len(content), size=100):
        for row, original in zip(surviving_rows(content[:length]), whole, strict=False):
            # Nothing in a text file shows that its very last number has lost digits.
            signal = row.pop("signal", [])[:-1]
            assert signal == original.get("signal", [])[: len(signal)]
            assert row.items() <= original.items()


def test_garbling_never_escapes_as_another_error_or_a_nan(content):
    rng = np.random.default_rng(1)
    for position in rng.integers(len(content), size=150):
        garbled = content[:position] + rng.bytes(2) + content[position + 2 :]
        for row in surviving_rows(garbled):
            numbers = [value for value in [*row.values(), *row.get("signal", [])] if isinstance(value, float)]
            assert np.isfinite(numbers).all()
            assert 1800 <= row["time_utc"].year < 2200
