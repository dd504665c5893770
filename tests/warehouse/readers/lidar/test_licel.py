from datetime import datetime

import numpy as np
import pytest

from skyhouse.warehouse.errors import RejectedFileError
from tests.lidar_files import CHANNELS, LASERS, PLACE, SUMS, licel, read, rows, site_with


def test_channels_are_read_as_delivered():
    analog, counter, raman = rows(licel())
    assert [row["signal"] for row in (analog, counter, raman)] == SUMS
    assert (analog["time_utc"], analog["duration_s"]) == (datetime(2021, 3, 25, 14, 30), 60)
    assert (analog["kind"], analog["polarisation"], analog["adc_step_mv"]) == ("analog", "parallel", 500 / 4096)
    assert (counter["kind"], counter["is_elastic"], counter["first_range_m"]) == ("photon_counting", True, 3.75)
    assert (raman["is_elastic"], raman["range_step_m"]) == (False, 15)


@pytest.mark.parametrize(
    "variant",
    [
        {"place": PLACE + " 00 30.0 1013.0"},
        {"place": PLACE[:-2] + "-90 00 30.0 1013.0"},
        {"place": PLACE[:-2] + '00.0 0.0 "campaign 2021"'},
        {"place": PLACE.replace(".", ","), "channels": [line.replace("7.50", "7,50") for line in CHANNELS]},
        {"lasers": LASERS + " 0000000 0010 0000000 0000"},
        {"channels": [line + ' "far range"' for line in CHANNELS]},
    ],
)
def test_header_variants_give_the_same_rows(variant):
    assert rows(licel(**variant)) == rows(licel())


@pytest.mark.parametrize(("angle", "zenith_deg"), [("05", 5), ("-05", 5), ("60", 60), ("-85", 5), ("90", 0)])
def test_a_tilt_may_be_counted_from_the_horizon(angle, zenith_deg):
    assert rows(licel(place=PLACE[:-2] + angle))[0]["zenith_deg"] == zenith_deg


def test_a_header_places_a_new_site_but_never_moves_a_built_in_one():
    assert [position.latitude for position in read(licel(), site="new").positions] == [-23.6]
    assert read(licel(), site="NYA").positions == ()


def test_squared_sums_and_idle_channels_are_passed_over():
    channels = (CHANNELS[0].replace("1 0 1", "1 2 1"), CHANNELS[1], "0" + CHANNELS[2][1:])
    assert [row["channel"] for row in rows(licel(channels=channels))] == ["BC0"]


def test_the_site_is_the_one_that_names_the_lidar():
    assert rows(licel(), site=None, sites={"usp": site_with(lidar_station="sao paul")})[0]["site_code"] == "usp"
    with pytest.raises(RejectedFileError, match='lidar_station = "Sao Paul"'):
        read(licel(), site=None)


def test_the_clock_is_utc_unless_the_site_is_listed_as_local():
    assert "local_time_sites" in read(licel()).notes[0]
    assert rows(licel(), lidar={"local_time_sites": ["tomsk"]})[0]["time_utc"] == datetime(2021, 3, 25, 7, 30)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (licel()[:-5], "BC1 is cut short"),
        (licel() + b"more", "more data"),
        (licel().replace(b"\r\n", b"\n"), "binary mode"),
        (licel(place=PLACE.replace("25/03", "31/02")), "line 2: the start or stop"),
        (licel(lasers=LASERS[:-1] + "9"), "line 3: 9 channels"),
    ],
)
def test_damage_is_named(content, message):
    with pytest.raises(RejectedFileError, match=message):
        read(content)


def test_a_real_file_matches_another_decoder(real_data):
    path = real_data / "high_cloud/lidar/licel/header_variants/RM1120200.012"
    expected = np.loadtxt(f"{path}.csv", delimiter=";", skiprows=8)
    analog, counter, *_ = rows(path.read_bytes())
    assert np.array(analog["signal"]) / 600 * analog["adc_step_mv"] == pytest.approx(expected[:, 1], rel=3e-4)
    assert np.array(counter["signal"]) / 600 * 150 / 7.5 == pytest.approx(expected[:, 2], abs=1e-4)
