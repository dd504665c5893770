from functools import cache

import numpy as np
import pandas as pd
import pytest
from pvlib.solarposition import get_solarposition

from skyhouse.python_models.simulation.radiation import Simulation
from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import Position
from skyhouse.warehouse.readers.radiation.plausibility import check_clock, check_units, rough_cos_zenith
from skyhouse.warehouse.sample.radiation_stations import STATIONS
from tests.warehouse.readers.radiation import files


@cache
def sunshine(code, month):
    times = np.arange(np.datetime64(month, "m"), np.datetime64(month) + 1)
    station = STATIONS[code]
    return times, Simulation(station).minutes(times)["swd_w_m2"], Position(code, station.latitude, station.longitude)


def test_the_rough_sun_is_within_a_degree_of_pvlib():
    times = pd.date_range("1992", "2040", periods=500).round("min")
    expected = np.cos(np.radians(get_solarposition(times, 46.8, -105.9)["zenith"]))
    assert np.abs(rough_cos_zenith(times.to_numpy(), Position("", 46.8, -105.9)) - expected).max() < np.radians(1)


@pytest.mark.parametrize(("code", "month"), [("XML", "2019-01"), ("XNY", "2019-06"), ("XDO", "2019-12")])
@pytest.mark.parametrize(("hours", "message"), [(3, "3 h ahead of"), (-8, "8 h behind")])
def test_a_wrong_clock_is_caught_also_under_the_midnight_sun(code, month, hours, message):
    times, swd, position = sunshine(code, month)
    with pytest.raises(RejectedFileError, match=f"{message} UTC.*; the remedy"):
        check_clock(times + np.timedelta64(hours, "h"), swd, position, "the remedy")


def is_rejected(times, swd, position):
    try:
        check_clock(times, swd, position, "")
    except RejectedFileError:
        return True
    return False


@pytest.mark.parametrize("code", ["XML", "XNY", "XSP"])
@pytest.mark.parametrize("month", ["2019-03", "2019-06", "2019-12"])
def test_a_right_clock_passes_in_any_season_and_length_of_file(code, month):
    times, swd, position = sunshine(code, month)
    pieces = [slice(start, start + length) for length in (90, 1440, 11_000, 50_000) for start in range(0, 30_000, 3100)]
    assert not any(is_rejected(times[piece], swd[piece], position) for piece in pieces)


@pytest.mark.parametrize(
    "fault", [lambda swd: swd + 120, lambda swd: swd * 3, lambda swd: np.full_like(swd, 400), np.zeros_like]
)
@pytest.mark.parametrize("minutes", [1440, 40_000])
def test_a_failing_sensor_is_not_blamed_on_the_clock(fault, minutes):
    times, swd, position = sunshine("XML", "2019-06")
    assert not is_rejected(times[:minutes], fault(swd[:minutes]), position)


def test_a_csv_in_another_zone_than_its_setting_is_rejected_with_the_way_out():
    times, swd, position = sunshine("XML", "2019-06")
    local = times + np.timedelta64(round((position.longitude + 10) * 4) + 6 * 60, "m")
    text = pd.DataFrame({"stamp": local, "G": swd})[:4000].to_csv(index=False)
    with pytest.raises(RejectedFileError, match=r"6 h ahead of UTC.* time_zone in \[csv_stations.TST\]"):
        files.read(text, known=files.context(columns={"swd": "G"}))


@pytest.mark.parametrize(
    ("units", "message"),
    [
        ({"air_temperature": "K"}, "in Celsius, but was read as kelvin"),
        ({"relative_humidity": "fraction"}, "in percent, but was read as a fraction"),
        ({"pressure": "Pa"}, "in hPa, but was read as Pa"),
        ({"radiation": "kW/m2"}, "in W/m2, but was read as kW/m2"),
    ],
)
def test_a_wrong_unit_in_the_settings_is_rejected_with_the_way_out(units, message):
    with pytest.raises(RejectedFileError, match=rf"{message}.*correct units in \[csv_stations.TST\]"):
        files.read(files.station_csv(), known=files.context(units=units))


@pytest.mark.parametrize("text", [files.bsrn(), files.noaa(), files.qcrad(), files.pangaea()])
def test_an_archive_with_a_dead_hygrometer_loses_only_its_humidity(text):
    reading = files.read(text.replace("62.5", " 0.6"), known=files.context("TST"))
    assert files.column(reading, "relative_humidity_pct") == [0.6] * 12
    assert {bits & 0b1110_1111 for bits in files.column(reading, "doubted_values")} == {0b1000_0000}
    assert any(note.startswith("relative_humidity_pct is not used") for note in reading.notes)


def test_humidity_as_a_fraction_is_rejected_where_the_settings_give_the_unit():
    with pytest.raises(RejectedFileError, match="a fraction, but was read as percent"):
        files.read(files.station_csv().replace("62.5", "0.6"))


def test_kelvin_for_celsius_is_rejected():
    with pytest.raises(RejectedFileError, match=r"in kelvin, .* 253\.5"):
        check_units({"air_temperature_c": np.linspace(250, 257, 100)}, None)


@pytest.mark.parametrize(
    ("column", "value"), [("air_temperature_c", -273.1), ("air_temperature_c", 60), ("lwd_w_m2", 0.1)]
)
def test_a_sensor_that_rests_on_one_value_is_not_a_wrong_unit(column, value):
    assert list(check_units({column: np.full(100, value)}, "the remedy")) == [column]
