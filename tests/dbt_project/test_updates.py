import random
import shutil
from itertools import pairwise

import pytest

from skyhouse.warehouse.sample.radiation import write_radiation
from tests.homes import build, load, mart_digests

STAGING = "+stg_radiation_minutes source_files"
MINUTES = "+sky_minutes +monthly_quality"
STATUSES = "select edition, status from marts.source_files where format = 'bsrn_archive' order by all"


def days(folder, first="2019-04-01", last="2019-04-02", **options):
    return write_radiation(folder, "XNY", first, last, **{"gaps": False} | options)


def test_the_higher_edition_and_the_better_format_win_though_they_came_first(tmp_path):
    load(tmp_path / "home", *days(tmp_path / "corrected", edition=2))
    load(tmp_path / "home", *days(tmp_path / "first", last="2019-04-03"))
    other_sky = days(tmp_path / "noaa", "2019-04-02", "2019-04-03", file_format="noaa_gml_daily", seed=1)

    warehouse = build(tmp_path / "home", *other_sky, select=STAGING)

    assert warehouse.rows(STATUSES) == [(1, "superseded"), (2, "loaded")]
    delivered = """
        select time_utc, lwd_w_m2 from raw.radiation_minutes join raw.source_files using (file_id)
        where edition = 2 or (format = 'noaa_gml_daily' and time_utc >= '2019-04-03') order by 1
    """
    settled = warehouse.rows("select time_utc, lwd_w_m2 from staging.stg_radiation_minutes order by 1")
    assert settled == warehouse.rows(delivered)
    assert len(settled) == 3 * 1440 - 1


def test_without_a_new_edition_the_last_delivery_wins_and_nothing_is_lost(tmp_path):
    [whole] = days(tmp_path / "whole")
    [shorter] = days(tmp_path / "shorter", last="2019-04-01", seed=1)
    inbox = tmp_path / "inbox"
    inbox.mkdir()
    load(tmp_path / "home", shutil.copy(whole, inbox))

    warehouse = build(tmp_path / "home", shutil.copy(shorter, inbox), select=STAGING)
    assert warehouse.rows(STATUSES) == [(1, "loaded"), (1, "loaded")]
    assert warehouse.value("select count(*) from staging.stg_radiation_minutes") == 2880
    assert warehouse.value("select row_count from staging.stg_files where has_shorter_version") == 2880

    warehouse = build(tmp_path / "home", shutil.copy(whole, inbox), select=STAGING)
    assert warehouse.value("select row_count from marts.source_files where status = 'superseded'") == 1440


def test_only_the_years_that_a_change_reaches_are_recomputed(tmp_path):
    home = tmp_path / "home"
    warehouse = build(home, *days(tmp_path / "a", "2017-04-01", "2017-04-02"), *days(tmp_path / "a"), select=MINUTES)
    warehouse.execute("update intermediate.int_radflux_minutes set pressure_hpa = -1")
    untouched = "select list(distinct year order by year) from marts.sky_minutes where pressure_hpa = -1"

    build(home, *days(tmp_path / "b", "2019-05-01", "2019-05-01"), select=MINUTES)
    assert warehouse.value(untouched) == [2017]
    assert warehouse.value("select count(*) from marts.sky_minutes") == 5 * 1440

    build(home, settings="[radflux]\ncontext_days = 30", select=MINUTES)
    assert warehouse.value(untouched) is None


def test_a_stuck_sensor_is_found_in_its_month(tmp_path):
    warehouse = load(tmp_path / "home", *days(tmp_path / "in", "2019-03-31", "2019-04-01"))
    warehouse.execute("update raw.radiation_minutes set lwd_w_m2 = 222 where time_utc >= '2019-04-01 11:00'")

    build(tmp_path / "home", select=MINUTES)

    quality = warehouse.rows("select stuck_sensors, lwd_coverage from marts.monthly_quality order by month_start")
    assert quality == [(None, pytest.approx(1 / 31)), ("lwd_w_m2", pytest.approx(1 / 30))]


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    """Files that correct and overlap each other, across a new year, and the marts of one full build."""
    folder = tmp_path_factory.mktemp("archive")
    period = ("2018-12-20", "2019-01-12")
    files = [
        *write_radiation(folder / "first", "XGV", *period, observer_reports=True),
        *write_radiation(folder / "corrected", "XGV", "2019-01-01", "2019-01-10", edition=2, observer_reports=True),
        *write_radiation(folder / "pangaea", "XGV", "2019-01-08", "2019-02-03", file_format="pangaea_tab", seed=1),
        *write_radiation(folder / "noaa", "XGV", "2018-12-18", "2018-12-21", file_format="noaa_gml_daily", seed=2),
        *write_radiation(folder / "other", "XML", "2019-06-01", "2019-06-20"),
    ]
    return files, mart_digests(build(folder / "home", *files, train=True).home.database)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_any_order_and_batching_gives_the_marts_of_one_full_build(archive, tmp_path, seed):
    files, expected = archive
    chance = random.Random(seed)
    shuffled = chance.sample(files, len(files))
    cuts = [0, *sorted(chance.sample(range(1, len(files)), chance.randint(1, 2))), len(files)]

    for start, end in pairwise(cuts):
        warehouse = build(tmp_path, *shuffled[start:end], train=True)

    assert mart_digests(warehouse.home.database) == expected
