"""Damaged files are rejected, or give only levels that the whole file has."""

import random

import pytest

from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import InputFile
from tests import profile_files as files

REPORTS = [InputFile("k_data.csv", files.study_reports(["2010-01-01", "2010-01-02"]))]
TEXTS = {"wyoming": files.WYOMING, "wyoming_csv": files.WYOMING_CSV, "igra2": files.IGRA2}
BINARIES = {
    "era5_old": files.netcdf(files.old_store(files.era5()), "NETCDF3_64BIT"),
    "era5_new": files.netcdf(files.era5()),
    "study_table": files.study_profiles(2).to_parquet(),
}


def values(content):
    """Every value that was read, with the time and level that it was read for."""
    try:
        _, levels = files.read(content, siblings=REPORTS) or (None, None)
    except RejectedFileError:
        return set()
    if levels is None:
        return set()
    return {
        (row["time_utc"], str(row["pressure_hpa"]), column, value)
        for row in levels.to_dict("records")
        for column, value in row.items()
        if value == value
    }


@pytest.mark.parametrize("name", TEXTS | BINARIES)
def test_truncation(name):
    content = (TEXTS | BINARIES)[name]
    whole = values(content)
    assert whole
    for length in random.Random(1).sample(range(len(content)), 100):
        assert values(content[:length]) <= whole, length


@pytest.mark.parametrize("name", TEXTS)
def test_garbled_text(name):
    content, rng = TEXTS[name], random.Random(2)
    whole = values(content)
    for place in rng.sample(range(len(content)), 200):
        garbled = content[:place] + rng.choice([b"\x00", b"\xff", b"?", b"~" * 9]) + content[place + 1 :]
        assert values(garbled) <= whole, place


@pytest.mark.parametrize("name", ["era5_old", "study_table"])
def test_a_garbled_binary_gives_no_traceback_and_no_extra_values(name):
    """These formats have no checksum, so a changed number within physical bounds cannot be noticed."""
    content, rng = BINARIES[name], random.Random(3)
    n_values = len(values(content))
    for place in rng.sample(range(len(content)), 60):
        assert len(values(content[:place] + rng.randbytes(1) + content[place + 1 :])) <= n_values, place
