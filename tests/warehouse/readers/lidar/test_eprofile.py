from datetime import datetime

import pytest

from skyhouse.warehouse.errors import RejectedFileError
from tests.lidar_files import eprofile, read, rows, site_with


@pytest.mark.parametrize("dimensions", [("time", "altitude"), ("altitude", "time")])
@pytest.mark.parametrize("file_format", ["NETCDF4", "NETCDF3_CLASSIC"])
def test_profiles_are_labelled_by_their_start_and_measured_from_the_ground(tmp_path, dimensions, file_format):
    first, second = rows(eprofile(tmp_path / "a.nc", dimensions, file_format=file_format))
    assert (second["time_utc"], second["duration_s"]) == (datetime(2021, 3, 25, 0, 5), 300)
    assert (first["first_range_m"], first["range_step_m"], first["wavelength_nm"]) == (15, 30, 910)
    assert first["signal"] == [1e-6, 2e-6, None]
    assert (first["instrument_bases_m"], second["instrument_bases_m"]) == ([700], [])


@pytest.mark.parametrize(
    ("site", "setting", "expected"),
    [
        (None, {}, "01317"),
        ("other", {}, "other"),
        (None, {"observer_station": "01317"}, "florida"),
        ("other", {"lidar_station": "Bergen"}, "florida"),
        (None, {"lidar_station": "BERGEN,NORWAY"}, "florida"),
    ],
)
def test_placing(tmp_path, site, setting, expected):
    [position] = read(eprofile(tmp_path / "a.nc"), site=site, sites={"florida": site_with(**setting)}).positions
    assert (position.station_code, position.latitude, position.elevation_m) == (expected, 60.4, 40)


def test_an_unknown_unit_is_refused(tmp_path):
    with pytest.raises(RejectedFileError, match="km-1 sr-1"):
        read(eprofile(tmp_path / "a.nc", unit="km-1 sr-1"))


def test_only_a_profile_that_is_flagged_throughout_is_set_aside(tmp_path):
    first, second = rows(eprofile(tmp_path / "a.nc", flags=[[0, 1, 1], [1, 1, 1]]))
    assert (first["signal"], second["signal"]) == ([1e-6, 2e-6, None], [None] * 3)
