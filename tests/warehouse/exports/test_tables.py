import hashlib
import json
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq
import pytest

from skyhouse.warehouse.database import open_published
from skyhouse.warehouse.dictionary import documented_marts
from skyhouse.warehouse.errors import SkyhouseError
from skyhouse.warehouse.exports import tables
from skyhouse.warehouse.exports.selection import select
from skyhouse.warehouse.simulated_mark import SIMULATED_MARK


def test_parquet_holds_the_marts_rows_in_order(export, demo_warehouse):
    export("--station xsp --site XGV")
    expected = demo_warehouse.frame("from marts.sky_minutes where station_code != 'XNY' order by 1, 2")
    written = pd.read_parquet("sky_minutes_XGV_XSP.parquet")
    assert list(written.columns) == list(expected.columns)
    compared = ["station_code", "time_utc", "lwd_w_m2", "cloud_fraction_sw", "sky_condition"]
    pd.testing.assert_frame_equal(written[compared], expected[compared])


def test_the_pieces_of_every_mart_add_up_to_it(demo_warehouse):
    checksum = "count(*), sum(hash(*columns(*)))"
    with open_published(demo_warehouse.home) as connection:
        for mart in documented_marts():
            [whole] = connection.table(f"marts.{mart['name']}").aggregate(checksum).fetchall()
            if whole[0]:
                pieces = [
                    piece.aggregate(checksum).fetchall()[0] for piece in select(connection, mart["name"]).pieces()
                ]
                assert tuple(map(sum, zip(*pieces, strict=True))) == whole, mart["name"]


def test_a_users_own_mart_keeps_rows_without_a_time(export, demo_copy):
    demo_copy.execute("""
        create table marts.visits as
        from (values ('XNY', timestamp '2019-03-01'), ('XNY', null)) t (site_code, time_utc)
    """)
    export("visits", demo_copy)
    assert len(pd.read_parquet("visits.parquet")) == 2


@pytest.mark.parametrize(
    ("period", "first", "last"),
    [
        ("--start 2019-03-20 --end 2019-03-20", "2019-03-20 00:00", "2019-03-20 23:59"),
        ("--start 2019-03 --end 2019-03", "2019-03-01 00:00", "2019-03-31 23:59"),
        ("--start 2019-04-30T12:00Z --end 2019", "2019-04-30 12:00", "2019-04-30 23:59"),
        ("--end 2019-02-01T06:30", "2019-02-01 00:00", "2019-02-01 06:30"),
    ],
)
def test_both_ends_of_a_period_count_whole(export, period, first, last):
    export(f"--station XNY {period} -o period.parquet")
    assert list(pd.read_parquet("period.parquet")["time_utc"]) == list(pd.date_range(first, last, freq="min"))


def test_parquet_names_its_inputs_and_says_it_is_simulated(export, demo_warehouse):
    printed = export("--station XNY --start 2019-03-05 --end 2019-03-06 -o days.parquet")
    schema = pq.read_schema("days.parquet")
    metadata = {name.decode(): text.decode() for name, text in schema.metadata.items()}
    [march] = demo_warehouse.home.root.rglob("xny0319*")
    assert metadata["input_files"] == f"{hashlib.sha256(march.read_bytes()).hexdigest()}  {march.name}"
    assert SIMULATED_MARK in metadata["source"]
    assert "Simulated" in printed
    assert "run 1 of Skyhouse" in metadata["history"]
    settings = json.loads(metadata["skyhouse_settings"])
    assert {"labels", "radflux"} <= {name.split(".")[0] for name in settings}
    assert not [name for name in settings if name.startswith(("fetch.", "compute."))]
    assert "W/m²" in schema.field("lwd_w_m2").metadata[b"description"].decode()


def test_measured_data_is_credited_and_not_marked(export, demo_copy):
    demo_copy.execute("""
        update marts.sites set is_simulated = false;
        update marts.source_files set credit = 'Thanks to ' || site_codes[1]
    """)
    printed = export("monthly_quality --station XGV -o months.csv", demo_copy)
    assert printed.splitlines()[1:] == ["Credit: Thanks to XGV"]
    assert "simulated" not in pd.read_csv("months.csv").columns


def test_csv_has_one_header_and_marks_simulated_rows(export):
    export("marts.sky_minutes --start 2019-02-03 --end 2019-02-03 --format csv -o day.txt")
    written = pd.read_csv("day.txt")
    assert written["station_code"].value_counts().to_dict() == {"XGV": 1440, "XNY": 1440, "XSP": 1440}
    assert set(written["simulated"]) == {SIMULATED_MARK}


def test_a_formula_in_csv_stays_text(export, demo_copy):
    demo_copy.execute("update marts.sites set name = '=1+1'")
    export("sites -o sites.csv", demo_copy)
    assert set(pd.read_csv("sites.csv")["name"]) == {"'=1+1"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("sky_minute", "no mart 'sky_minute'.*sky_minutes"),
        ("--station NYA", "no station or site 'NYA'.*XNY"),
        ("--station XNY --station simulated_site", "no rows for simulated_site"),
        ("--station XNY --start 2020", "from 2019-02-01 00:00:00 to 2019-04-30 23:59:00"),
        ("--start 2019-03-02 --end 2019-03-01", "is after --end"),
        ("--start 01/02/2019", "not a time in UTC"),
        ("--start 20190201", "not a time in UTC"),
        ("--end 2019-02-30", "not a time in UTC"),
        ("--end 2019-02-03T12:00+03:00", "not a time in UTC"),
        ("runs --station XNY", "not by station"),
        ("sites --start 2019", "not by time"),
        ("sky_grid_scores", "is empty"),
        ("-o minutes.xlsx", "does not end in .parquet"),
        ("-o minutes.csv --format parquet", "named as csv"),
        ("-o . --format csv --overwrite", "is a folder"),
        ("-o all.nc", "one of XGV, XNY, XSP"),
        ("sites -o sites.nc", "netCDF is for sky_minutes"),
    ],
)
def test_a_request_that_cannot_be_met_says_why_and_writes_nothing(export, arguments, message):
    with pytest.raises(SkyhouseError, match=message):
        export(arguments)
    assert not list(Path().iterdir())


def test_an_existing_file_is_replaced_only_on_request(export):
    Path("sites.csv").write_text("mine")
    with pytest.raises(SkyhouseError, match="--overwrite"):
        export("sites -o sites.csv")
    assert Path("sites.csv").read_text() == "mine"
    export("sites -o sites.csv --overwrite")
    assert "XNY" in Path("sites.csv").read_text()


def test_a_failed_export_leaves_the_earlier_file(export, monkeypatch):
    def fill_the_disk(selection, provenance, path):
        path.write_text("half")
        raise OSError("No space left on device")

    monkeypatch.setattr(tables, "write_csv", fill_the_disk)
    Path("sites.csv").write_text("mine")
    with pytest.raises(SkyhouseError, match="No space left"):
        export("sites -o sites.csv --overwrite")
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"sites.csv": "mine"}


@pytest.mark.parametrize("name", ["skyhouse.duckdb", "skyhouse.duckdb.wal", "skyhouse.toml", "models/a.csv"])
def test_the_warehouses_own_files_are_never_written_even_through_a_link(export, demo_copy, name):
    Path("link.csv").symlink_to(demo_copy.home.root / name)
    with pytest.raises(SkyhouseError, match="belongs to a warehouse"):
        export("sites -o link.csv --overwrite", demo_copy)


def test_a_mart_without_stations_is_not_passed_off_as_measured(export):
    export("quality_checks -o checks.parquet")
    assert SIMULATED_MARK in pq.read_schema("checks.parquet").metadata[b"source"].decode()
