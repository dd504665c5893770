"""120 months with sun position and quality flags, against `bsrn`: `python -m benchmarks.load_months DATA_FOLDER`.

The months are Abashiri's real 2023, dated to ten years. Ours are stored; the peer's stay in memory.
"""

import gzip
import sys
import tempfile
import time
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
from bsrn import BSRNDataset

from skyhouse.warehouse.dbt_build import build_models
from tests.homes import load

# No leap years: the peer refuses a February that lacks a day.
YEARS = [year for year in range(2010, 2023) if year % 4]


def redated_months(real_folder: Path, folder: Path) -> list[Path]:
    for path in real_folder.glob("abs??23.dat.gz"):
        content = gzip.decompress(path.read_bytes())
        for year in YEARS:
            redated = gzip.compress(content.replace(b" 2023 ", f" {year} ".encode(), 1), compresslevel=6)
            (folder / path.name.replace("23.dat", f"{year % 100}.dat")).write_bytes(redated)
    return sorted(folder.glob("*.gz"))


def peer(path: Path) -> pd.DataFrame:
    month = BSRNDataset.from_file(path)
    # Its sun position takes times for nanoseconds, which under pandas 3 they no longer are.
    month.data().index = month.data().index.as_unit("ns")
    month.solpos()
    month.clear_sky()
    return month.qc_test()


def main(data_folder: Path, folder: Path) -> None:
    months = redated_months(data_folder / "radiation/bsrn_archive/abs", folder)
    home = load(folder / "home").home
    build_models(home.database, home, "1500MB", ["+int_tested_minutes"])

    start = time.perf_counter()
    load(home.root, *months)
    loaded = time.perf_counter()
    build_models(home.database, home, "1500MB", ["+int_tested_minutes"])
    with duckdb.connect(home.database) as connection:
        connection.execute("create table main.tested as from intermediate.int_tested_minutes")
    ours_s = time.perf_counter() - start

    theirs = [peer(path)[["ghi", "zenith"]] for path in months]
    theirs_s = time.perf_counter() - start - ours_s
    print(f"skyhouse {ours_s:.1f} s, of which {loaded - start:.1f} s to load; bsrn {theirs_s:.1f} s", end="; ")
    print(f"{theirs_s / ours_s:.1f} times as long")

    with duckdb.connect(home.database, read_only=True) as connection:
        ours = connection.sql("select time_utc, swd_w_m2, solar_zenith_deg from main.tested").df()
    both = ours.join(pd.concat(theirs).tz_localize(None), on="time_utc").dropna()
    assert len(both) > 5_000_000
    np.testing.assert_array_equal(both.swd_w_m2, both.ghi)
    # The peer takes the sun at the start of the minute, which is up to 0.125 degrees from its middle.
    np.testing.assert_allclose(both.solar_zenith_deg, both.zenith, atol=0.15)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
