from datetime import datetime

import pytest

from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import ReadContext
from skyhouse.warehouse.readers.placing import site_code, site_codes, to_utc
from skyhouse.warehouse.settings import Settings
from skyhouse.warehouse.settings.sites import BUILT_IN_SITES, Site


def context(option=None, **sites):
    placed = {code: Site(latitude=50, longitude=10, elevation_m=0, **fields) for code, fields in sites.items()}
    return ReadContext(Settings(sites=BUILT_IN_SITES | placed), option)


@pytest.mark.parametrize(
    ("option", "station", "expected"),
    [
        (None, "29430", "tomsk"),
        ("open", "29430", "tomsk"),
        (None, "01149", "norway"),
        ("open", "27612", "open"),
        (None, "27612", "27612"),
        ("tomsk", "27612", "27612"),
        ("tomsk", None, "tomsk"),
    ],
)
def test_settings_come_before_the_option_and_the_option_before_the_index(option, station, expected):
    known = context(option, open={}, norway={"observer_station": 1149})
    assert site_code(known, "observer_station", station) == expected


def test_the_option_does_not_merge_the_stations_of_a_bulletin():
    sites = site_codes(context("open", open={}), "observer_station", ["29430", "15015", "15020"])
    assert sites == {"29430": "tomsk", "15015": "15015", "15020": "15020"}


def test_a_station_of_two_sites_needs_the_option():
    sites = {"east": {"sounding_station": "27713"}, "west": {"sounding_station": "27713"}}
    assert site_code(context("west", **sites), "sounding_station", "27713") == "west"
    with pytest.raises(RejectedFileError, match="east and west"):
        site_code(context(**sites), "sounding_station", "27713")


def test_a_users_site_takes_a_station_from_a_built_in_one():
    assert site_code(context(mine={"observer_station": "29430"}), "observer_station", "29430") == "mine"


@pytest.mark.parametrize(("station", "remedy"), [("Embrapa", 'lidar_station = "Embrapa"'), (None, "--site")])
def test_an_unplaced_lidar_is_rejected_with_the_remedy(station, remedy):
    with pytest.raises(RejectedFileError, match=remedy):
        site_code(context(), "lidar_station", station)


def test_local_times_follow_the_zones_history():
    times = to_utc(context(), "tomsk", [datetime(2015, 1, 1, 12), datetime(2020, 1, 1, 12)])
    assert list(times) == [datetime(2015, 1, 1, 6), datetime(2020, 1, 1, 5)]


def test_a_site_without_a_zone_is_rejected_with_the_setting():
    with pytest.raises(RejectedFileError, match=r"add time_zone = .* to \[sites.open\]"):
        to_utc(context(open={}), "open", [datetime(2020, 1, 1)])


def test_a_time_that_clocks_repeat_is_not_guessed():
    with pytest.raises(RejectedFileError, match="2020-10-25 02:30"):
        to_utc(context(bonn={"time_zone": "Europe/Berlin"}), "bonn", [datetime(2020, 10, 25, 2, 30)])
