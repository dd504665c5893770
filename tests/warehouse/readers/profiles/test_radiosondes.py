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


def test_real_wyoming_pages_give_every_ascent(real_data):
    for path in sorted(real_data.glob("high_cloud/wyoming/*/2020_0[1-3].html")):
        assert read(path)[1].time_utc.nunique() == path.read_text().count("Observations at")
