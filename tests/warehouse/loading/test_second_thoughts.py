"""Loads after the user has renamed, corrected, removed or added something."""

import pytest

from skyhouse.warehouse.database import open_for_writing
from skyhouse.warehouse.errors import SkyhouseError
from skyhouse.warehouse.loading.removal import remove
from skyhouse.warehouse.sample.radiation import write_radiation
from tests.homes import build, load
from tests.observer_files import gf1, isd_record, rp5_export

STATIONS = "select list(distinct station_code) from raw.radiation_minutes"
SITES = "select list(distinct site_code) from raw.observer_reports"
REPORT = ("100%.", "no clouds", "No Cirrus, Cirrocumulus or Cirrostratus.")


def town(time_zone="+03:00"):
    position = "latitude = 55\nlongitude = 37\nelevation_m = 100"
    return f'[sites.town]\n{position}\nobserver_station = "99001"\ntime_zone = "{time_zone}"'


def day(folder, station="XNY", date="2019-04-01", **options):
    [path] = write_radiation(folder, station, date, date, gaps=False, **options)
    return path


def write_reports(path, days):
    path.write_text(rp5_export(*((f"{day:02}.02.2021 12:00", *REPORT) for day in days)))
    return path


def remove_from(warehouse, files=(), sites=()):
    with open_for_writing(warehouse.home.database, "1GB") as connection:
        remove(connection, files, sites)


def test_a_renamed_file_takes_the_station_of_its_new_name(tmp_path):
    misnamed = day(tmp_path).rename(tmp_path / "xyn0419.dat")
    assert load(tmp_path / "home", misnamed).value(STATIONS) == ["XYN"]

    assert load(tmp_path / "home", misnamed.rename(tmp_path / "xny0419.dat")).value(STATIONS) == ["XNY"]


def test_a_rejected_file_loads_unasked_once_the_settings_place_it(tmp_path):
    assert load(tmp_path / "home", write_reports(tmp_path / "reports.csv", [1])).load_result.rejections
    unchanged = load(tmp_path / "home")
    assert unchanged.load_result.rejections == []
    assert unchanged.value("select is_rejected from raw.source_files")

    assert load(tmp_path / "home", settings=town()).value(SITES) == ["town"]


def test_a_mistyped_site_starts_no_second_record(tmp_path):
    (tmp_path / "reports").write_text(isd_record("202102011200", gf1(4, 0, 1)))
    settings = "[sites.shetland]\nlatitude = 60.5\nlongitude = -1\nelevation_m = 39"

    with pytest.raises(SkyhouseError, match="Did you mean 'shetland'"):
        load(tmp_path / "home", tmp_path / "reports", settings=settings, site="shetlnad")
    assert load(tmp_path / "home", tmp_path / "reports", site="Shetland").value(SITES) == ["shetland"]


def test_a_site_removed_from_a_shared_file_stays_out_until_the_file_is_named(tmp_path):
    record = isd_record("202102011200", gf1(4, 0, 1))
    (tmp_path / "reports").write_text(record + record.replace("990010", "990020"))
    remove_from(load(tmp_path / "home", tmp_path / "reports"), sites=["99002"])

    assert load(tmp_path / "home", settings=town()).value(SITES) == ["town"]
    assert sorted(load(tmp_path / "home", tmp_path / "reports").value(SITES)) == ["99002", "town"]


def test_a_path_removes_every_version(tmp_path):
    load(tmp_path / "home", day(tmp_path))
    warehouse = load(tmp_path / "home", path := day(tmp_path, edition=2))

    with pytest.raises(SkyhouseError, match="2 files are named"):
        remove_from(warehouse, [path.name])
    remove_from(warehouse, [str(path)])

    assert warehouse.value(STATIONS) is None


@pytest.fixture(scope="module")
def reworked(tmp_path_factory):
    """One build after a corrected time zone, with an analyst's copy in schema raw and a reused station code."""
    folder = tmp_path_factory.mktemp("reworked")
    load(folder / "home", write_reports(folder / "reports.csv", [1]), settings=town())
    load(folder / "home", write_reports(folder / "reports.csv", [1, 2]))
    measured = day(folder, date="2019-05-01")
    measured.write_bytes(measured.read_bytes().lower().replace(b"simulated", b"measured ").upper())
    warehouse = load(folder / "home", day(folder), measured)
    warehouse.execute("create table raw.my_backup as from raw.radiation_minutes")
    return build(folder / "home", settings=town("+06:00"), select="+source_files int_raw_row_counts")


def test_a_new_time_zone_does_not_revive_an_overwritten_version(reworked):
    statuses = "select row_count, status from marts.source_files where file_name = 'reports.csv' order by 1"
    assert reworked.rows(statuses) == [(1, "superseded"), (2, "loaded")]


def test_measured_files_set_aside_the_simulated_ones_of_their_station(reworked):
    statuses = "select is_simulated, status from marts.source_files where format = 'bsrn_archive' order by 1"
    assert reworked.rows(statuses) == [(False, "loaded"), (True, "superseded")]


def test_an_analysts_table_in_schema_raw_is_neither_changed_nor_checked(reworked):
    assert reworked.value("select count(*) from raw.my_backup") == 2880
    assert reworked.rows("from intermediate.int_raw_row_counts where raw_table = 'my_backup'") == []
