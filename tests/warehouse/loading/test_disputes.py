"""Two places under one station code. Each station is one case, so that a single build serves them all."""

import shutil
from pathlib import Path

import pytest

from skyhouse.warehouse.database import open_published
from skyhouse.warehouse.loading.disputes import add_disputes
from skyhouse.warehouse.loading.ledger import now_utc
from tests.homes import build, load
from tests.warehouse.readers.radiation import files

MODELS = "+sites source_files stg_file_spans"
SETTINGS = "[sites.SET]\nlatitude = 40\nlongitude = -10\nelevation_m = 0"


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    folder = tmp_path_factory.mktemp("disputes")

    def day(code, number, latitude, subfolder="", version=2):
        times = [time.replace(day=number) for time in files.TIMES]
        path = folder / subfolder / f"{code.lower()}21{times[0]:%j}.dat"
        path.parent.mkdir(exist_ok=True)
        text = files.noaa(times).replace("Test Field", code).replace("version 2", f"version {version}")
        path.write_text(text.replace("50.00  -10.00", f"{latitude:.2f}  -10.00"))
        return path

    (qcrad := folder / "qcr_20210615.qdat").write_text(files.qcrad())
    first = [
        *(day("AAA", 1, 40), day("BBB", 2, 50), day("BBB", 3, 50.01)),
        *(day("TWA", 1, 40, "south"), day("TWB", 1, 50, "north")),
        *(day("FIX", 1, 40), day("NEW", 1, 40), day("BAD", 1, 50), day("BAD", 2, 50)),
        *(day("SET", 1, 50), day("SET", 2, 50), day("MOV", 2, 50.2), day("QCR", 1, 40), qcrad, day("OLD", 1, 50)),
    ]
    load(folder / "home", *first)
    for gone in (*folder.glob("set*"), *folder.glob("old*")):
        gone.unlink()
    second = [
        *(day("AAA", 2, 50), day("AAA", 3, 50.01), day("BBB", 1, 40)),
        *(day("TWA", 1, 50, "north"), day("TWB", 1, 40, "south")),
        *(day("FIX", 1, 50), day("NEW", 1, 50, "later", version=3), day("BAD", 2, 40)),
        *(day("SET", 3, 40), day("MOV", 1, 50), day("QCR", 2, 50), day("QCR", 3, 50)),
    ]
    return build(folder / "home", *second, settings=SETTINGS, select=MODELS)


def outcome(warehouse, code):
    """The station's latitude, and its files' days, statuses and stated latitudes."""
    query = """
        select day(first_time_utc), status, latitude
        from staging.stg_files inner join raw.file_positions using (file_id)
        where station_code = ? order by all
    """
    return warehouse.value("select latitude from marts.sites where site_code = ?", code), warehouse.rows(query, code)


@pytest.mark.parametrize("code", ["AAA", "BBB"])
def test_most_rows_place_a_station_in_either_order(warehouse, code):
    assert outcome(warehouse, code) == (50, [(1, "rejected", 40), (2, "loaded", 50), (3, "loaded", 50.01)])


@pytest.mark.parametrize("code", ["TWA", "TWB"])
def test_the_same_day_from_two_places_is_no_correction(warehouse, code):
    assert outcome(warehouse, code) == (40, [(1, "loaded", 40), (1, "rejected", 50)])


@pytest.mark.parametrize("code", ["FIX", "NEW"])
def test_a_correction_in_place_or_a_higher_edition_moves_a_station(warehouse, code):
    assert outcome(warehouse, code) == (50, [(1, "loaded", 50), (1, "superseded", 40)])


def test_a_spoilt_header_replaces_nothing(warehouse):
    assert outcome(warehouse, "BAD") == (50, [(1, "loaded", 50), (2, "loaded", 50), (2, "rejected", 40)])


def test_the_settings_outvote_even_files_that_are_gone(warehouse):
    assert outcome(warehouse, "SET") == (40, [(1, "rejected", 50), (2, "rejected", 50), (3, "loaded", 40)])


def test_a_moved_mast_is_one_station(warehouse):
    assert outcome(warehouse, "MOV") == (50, [(1, "loaded", 50), (2, "loaded", 50.2)])


def test_a_file_without_a_position_follows_its_station(warehouse):
    latitude, statuses = outcome(warehouse, "QCR")
    assert (latitude, [status for _, status, _ in statuses]) == (50, ["rejected", "loaded", "loaded", "loaded"])


def test_the_message_names_both_files_and_the_rows_are_kept(warehouse):
    message = warehouse.value("select message from marts.source_files where file_name = 'aaa21152.dat'")
    # Ten degrees of latitude.
    assert message.startswith("aaa21152.dat: its position, latitude 40, longitude -10, is 1112 km from station AAA")
    assert "aaa21153.dat" in message
    assert "[sites.AAA]" in message
    assert warehouse.value("select count(*) from raw.radiation_minutes where station_code = 'AAA'") == 36


def rerun(warehouse, folder, *paths, **options):
    """A further run on a copy of the home, and the names of the files that it reports as rejected."""
    shutil.copytree(warehouse.home.root, folder / "home")
    started_at_utc = now_utc()
    later = build(folder / "home", *paths, select=MODELS, **options)
    with open_published(later.home) as connection:
        add_disputes(connection, later.load_result, started_at_utc)
    return later, [Path(rejection.partition(": ")[0]).name for rejection in later.load_result.rejections]


def test_an_old_dispute_marks_only_a_run_that_is_given_the_file(warehouse, tmp_path):
    later, rejected = rerun(warehouse, tmp_path, *warehouse.home.root.parent.glob("aaa*"))
    assert rejected == ["aaa21152.dat"]
    assert (later.load_result.loaded, later.load_result.unchanged) == (0, 2)


def test_a_setting_that_sets_aside_a_file_that_is_gone_marks_its_run(warehouse, tmp_path):
    _, rejected = rerun(warehouse, tmp_path, settings=f"{SETTINGS}\n{SETTINGS.replace('SET', 'OLD')}")
    assert rejected == ["old21152.dat"]


def test_a_copy_under_the_right_code_loads(warehouse, tmp_path):
    original = warehouse.home.root.parent / "aaa21152.dat"
    later, rejected = rerun(warehouse, tmp_path, original, shutil.copy(original, tmp_path / "zzz21152.dat"))
    assert (rejected, outcome(later, "ZZZ")) == ([], (40, [(1, "loaded", 40)]))
