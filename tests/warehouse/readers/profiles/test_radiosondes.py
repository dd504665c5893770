import numpy as np
import pytest

from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import Position
from skyhouse.warehouse.settings import Settings
from skyhouse.warehouse.settings.sites import Site
from tests.profile_files import IGRA2, WYOMING, WYOMING_CSV, read

NAN = np.nan


def test_wyoming_columns_are_read_by_position():
    reading, levels = read(WYOMING)
    assert reading.positions == (Position("11111", 48.25, -16.36, 200, "XXX Testville"),)
    assert levels.time_utc.astype(str).tolist() == ["2021-03-05 00:00:00"] * 5 + ["2021-03-05 12:00:00"] * 5
    np.testing.assert_array_equal(levels.geopotential_height_m[:5], [-12, 200, 1200, 9200, 10370])
    np.testing.assert_array_equal(levels.dew_point_c[:5], [NAN, 1, -6, -54, NAN])
    np.testing.assert_array_equal(levels.wind_speed_kt[:5], [NAN, 20, 20, NAN, 104])


def test_a_wyoming_page_cut_by_the_server_keeps_its_whole_lines():
    reading, levels = read(WYOMING[: WYOMING.rindex(b"104  324.0") + 1] + b"</pre></body></html>")
    assert levels.pressure_hpa[5:].tolist() == [1000, 975, 862, 300]
    assert set(levels.ground_elevation_m) == {200}
    assert "breaks off at 2021-03-05T12:00" in reading.notes[0]


def test_a_shifted_wyoming_line_is_rejected_with_its_number():
    with pytest.raises(RejectedFileError, match="line 10: "):
        read(WYOMING.replace(b"  862.0", b" 862.0", 1))


def test_igra2_values_are_scaled_and_both_missing_codes_are_null():
    reading, levels = read(IGRA2)
    assert reading.positions == (Position("22222", 48.25, -16.36, 200),)
    assert levels.time_utc.astype(str).tolist() == ["2021-03-05 00:00:00"] * 5 + ["2021-03-05 11:00:00"]
    np.testing.assert_array_equal(levels.pressure_hpa[:5], [975, 850, 600, 500, NAN])
    np.testing.assert_array_equal(levels.dew_point_c[:5], [1, NAN, NAN, -37, NAN])
    np.testing.assert_array_equal(levels.relative_humidity_pct[:5], [NAN, 70, NAN, NAN, NAN])
    np.testing.assert_array_equal(levels.wind_speed_m_s[:5], [10, NAN, NAN, 20, 30])


@pytest.mark.parametrize(("content", "station"), [(WYOMING, "11111"), (IGRA2, "22222")])
def test_a_site_claims_its_sounding_station(content, station):
    site = Site(latitude=48, longitude=-16, elevation_m=0, sounding_station=station)
    reading, levels = read(content, settings=Settings(sites={"home": site}))
    assert (set(levels.site_code), reading.positions) == ({"home"}, ())


@pytest.mark.parametrize("content", [WYOMING, IGRA2, WYOMING_CSV])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_saving_on_windows_changes_nothing(content, encoding):
    saved = (content.decode() + "\n").replace("\n", "\r\n").encode(encoding)
    assert read(saved)[1].equals(read(content)[1])


def test_a_wyoming_csv_is_filed_under_its_term_and_the_nearest_site():
    _, levels = read(WYOMING_CSV)
    assert {(row.site_code, str(row.time_utc), row.ground_elevation_m) for row in levels.itertuples()} == {
        ("tomsk", "2025-03-26 00:00:00", 139)
    }
    assert levels.wind_speed_m_s.tolist() == [2.5, 11.5, 31.5]
    with pytest.raises(RejectedFileError, match="--site"):
        read(WYOMING_CSV.replace(b"84.95", b"14.95"))


@pytest.mark.parametrize(
    ("content", "place"),
    [(WYOMING, (48.25, -16.36, 200)), (IGRA2, (48.25, -16.36, 200)), (WYOMING_CSV, (56.5, 14.95, 139))],
)
def test_a_site_known_only_from_the_command_line_takes_the_stations_position(content, place):
    [position] = read(content.replace(b"84.95", b"14.95"), site_option="new")[0].positions
    assert (position.station_code, position.latitude, position.longitude, position.elevation_m) == ("new", *place)


@pytest.mark.parametrize(("known", "unknown"), [(b": 200.0", b": -9999.0"), (b": 48.25", b": ******")])
def test_a_wyoming_station_of_unknown_place_stands_on_its_lowest_measured_level(known, unknown):
    reading, levels = read(WYOMING.replace(known, unknown))
    assert (set(levels.ground_elevation_m), reading.notes) == ({200}, ())


def test_a_wyoming_csv_does_not_start_at_a_level_under_the_ground():
    header, rows = WYOMING_CSV.replace(b"1001.5", b" 985.0").split(b"\n", 1)
    under_ground = b"\n2025-03-25 23:15:02,84.95,56.50,1000.0,   18,     ,     ,     ,   ,   ,    \n"
    assert set(read(header + under_ground + rows)[1].ground_elevation_m) == {139}


def test_a_wyoming_csv_without_a_position_gives_none():
    reading, levels = read(WYOMING_CSV.replace(b"84.95,56.50", b"-99.9900,-99.9900"), site_option="new")
    assert (set(levels.site_code), reading.positions) == ({"new"}, ())


def test_real_wyoming_pages_give_every_ascent(real_data):
    paths = [real_data / f"high_cloud/wyoming/moscow_27713/2020_0{month}.html" for month in (1, 2, 3)]
    for path in paths:
        assert read(path)[1].time_utc.nunique() == path.read_text().count("Observations at")
