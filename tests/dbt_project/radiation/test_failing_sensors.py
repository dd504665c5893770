"""A simulated month in which sensors stop, beside a station with a few minutes of data."""

import pytest

from skyhouse.warehouse.sample.radiation import write_radiation
from tests.homes import build, load

FAULTS = """
    update raw.radiation_minutes set lwd_w_m2 = 180 where station_code = 'XML' and day(time_utc) between 5 and 9;
    update raw.radiation_minutes set swd_w_m2 = 0 where station_code = 'XML' and day(time_utc) between 15 and 19;
    update raw.radiation_minutes set lwu_w_m2 = 400 where station_code = 'XML' and day(time_utc) = 25
        and hour(time_utc) < 12;
    update raw.radiation_minutes set relative_humidity_pct = if(day(time_utc) < 29, 1, 100)
        where station_code = 'XML' and day(time_utc) >= 27;
    delete from raw.radiation_minutes where station_code = 'XNY' and time_utc >= '2019-01-01 00:18';
"""


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    files, home = tmp_path_factory.mktemp("files"), tmp_path_factory.mktemp("home")
    write_radiation(files, "XML", "2019-06-01", "2019-06-30", gaps=False)
    write_radiation(files, "XNY", "2019-01-01", "2019-01-01", gaps=False)
    load(home, files).execute(FAULTS)
    return build(home, select="+sky_minutes quality_flags monthly_quality +int_radflux_notices")


def test_a_stuck_pyrgeometer_is_not_a_clear_sky(warehouse):
    query = """select count(*), count(lwd_w_m2), count(cloud_fraction_lw), count(cloud_fraction_sw) > 3000
        from marts.sky_minutes where station_code = 'XML' and day(time_utc) between 5 and 9"""
    assert warehouse.rows(query) == [(5 * 1440, 0, 0, True)]
    assert warehouse.value("select count(*) from marts.quality_flags where lwd_varies = 'fail'") == 5 * 1440


def test_direct_and_diffuse_stand_in_for_a_dead_pyranometer(warehouse):
    query = """select count(swd_w_m2), min(swd_best_w_m2) > 0, count(cloud_fraction_sw) / count(*) > 0.95
        from marts.sky_minutes where station_code = 'XML' and day(time_utc) between 15 and 19 and solar_zenith_deg < 75
    """
    assert warehouse.rows(query) == [(0, True, True)]


def test_a_dead_hygrometer_gives_way_to_the_fallback_and_fog_does_not(warehouse):
    query = """select distinct day(time_utc), humidity_source from marts.sky_minutes
        where station_code = 'XML' and day(time_utc) in (28, 29) order by all"""
    assert warehouse.rows(query) == [(28, "fallback"), (29, "measured")]


def test_half_a_day_of_one_value_is_kept_and_warned_of(warehouse):
    assert warehouse.value("select count(*) from marts.quality_flags where lwu_varies = 'fail'") == 0
    stuck = warehouse.value("select stuck_sensors from marts.monthly_quality where station_code = 'XML'")
    assert stuck == "lwd_w_m2 lwu_w_m2 relative_humidity_pct swd_w_m2"


def test_the_notices_name_the_cause(warehouse):
    query = "select string_agg(message) from intermediate.int_radflux_notices where site_code = ?"
    assert "17% of the minutes of 2019: downward longwave is missing or failed" in warehouse.value(query, "XML")
    assert "No longwave cloud fraction for 100% of the minutes of 2019: there is too little" in warehouse.value(
        query, "XNY"
    )
