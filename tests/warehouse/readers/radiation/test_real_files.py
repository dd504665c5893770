"""Real measurements: the same values as independent readers give, and no false alarm."""

import numpy as np
import pandas as pd
import pytest
from pvlib import iotools

from tests.warehouse.readers.radiation import files
from tests.warehouse.readers.radiation.test_plausibility import is_rejected

PVLIB_NAMES = {
    "swd_w_m2": "ghi",
    "dni_w_m2": "dni",
    "dif_w_m2": "dhi",
    "air_temperature_c": "temp_air",
    "relative_humidity_pct": "relative_humidity",
    "pressure_hpa": "pressure",
}
ABASHIRI, PAYERNE = "bsrn_archive/abs/abs0723.dat.gz", "bsrn_archive/pay/bsrn-pay0616.dat.gz"
DE_AAR = "pangaea_tab/DAA_radiation_2020-01.tab"


def assert_same(reading, expected, names, minutes_earlier=0):
    ours = reading.tables["radiation_minutes"].to_pandas()
    assert list(ours["time_utc"] + pd.Timedelta(minutes=minutes_earlier)) == list(expected.index.tz_localize(None))
    np.testing.assert_array_equal(ours[list(names)], expected[list(names.values())].astype(float))


@pytest.mark.parametrize(("name", "upward"), [(ABASHIRI, {}), (PAYERNE, {"swu_w_m2": "gri", "lwu_w_m2": "lwu"})])
def test_bsrn_equals_pvlib(real_data, name, upward):
    path = real_data / "radiation" / name
    expected, station = iotools.read_bsrn(path, logical_records=("0100", "0300") if upward else ("0100",))
    reading = files.read_real(path)
    assert_same(reading, expected, PVLIB_NAMES | {"lwd_w_m2": "lwd"} | upward)
    (position,) = reading.positions
    assert (position.latitude, position.longitude) == pytest.approx((station["latitude"], station["longitude"]))


@pytest.mark.parametrize(
    ("name", "code", "longitude"),
    [
        ("brw/brw21001.dat", "BAR", -156.6),
        ("surfrad/psu17010.dat", "PSU", -77.93),
        ("surfrad/surfrad-slv16001.dat", "SLV", -105.92),
    ],
)
def test_noaa_equals_pvlib(real_data, tmp_path, name, code, longitude):
    path = real_data / "radiation/noaa_gml_daily" / name
    # pvlib needs a version in the header, which baseline files lack.
    (copy := tmp_path / "day.dat").write_text(path.read_text().replace(" m\n", " m version 1\n"))
    reading = files.read_real(path)
    names = PVLIB_NAMES | {"lwd_w_m2": "dw_ir", "swu_w_m2": "uw_solar", "lwu_w_m2": "uw_ir"}
    assert_same(reading, iotools.read_surfrad(copy)[0], names, minutes_earlier=1)
    assert (reading.positions[0].station_code, reading.positions[0].longitude) == (code, longitude)


@pytest.mark.parametrize("name", [DE_AAR, "pangaea_tab/SPO_radiation_2017-04.tab"])
def test_pangaea_equals_pandas(real_data, name):
    path = real_data / "radiation" / name
    skipped = path.read_text(encoding="utf-8").splitlines().index("*/") + 1
    expected = pd.read_csv(path, sep="\t", skiprows=skipped, index_col=0, parse_dates=True)
    names = {f"{ours}_w_m2": f"{theirs} [W/m**2]" for ours, theirs in [("swd", "SWD"), ("dni", "DIR"), ("lwd", "LWD")]}
    assert_same(files.read_real(path), expected, names | {"air_temperature_c": "T2 [°C]"})


def test_a_year_at_the_pole_is_read_without_alarm(real_data):
    readings = [files.read_real(path) for path in (real_data / "radiation/noaa_gml_daily/spo").iterdir()]
    assert sum(len(reading.tables["radiation_minutes"]) for reading in readings) == 365 * 1440 - 315
    assert sum(bits & 4 > 0 for reading in readings for bits in files.column(reading, "doubted_values")) == 22
    assert not any(reading.notes for reading in readings)


def test_observers_report_at_payerne_but_not_at_abashiri(real_data):
    assert len(files.read_real(real_data / "radiation" / PAYERNE).tables["observer_reports"]) == 179
    assert "observer_reports" not in files.read_real(real_data / "radiation" / ABASHIRI).tables


def test_shifted_months_are_caught_and_no_true_hour_day_or_week_is(real_data):
    folder = real_data / "radiation"
    for path in [*folder.glob("bsrn_archive/*/*"), folder / DE_AAR]:
        reading = files.read_real(path)
        table, (position,) = reading.tables["radiation_minutes"], reading.positions
        times, swd = table["time_utc"].to_numpy(), table["swd_w_m2"].to_numpy()
        pieces = [
            slice(start, start + length) for length in (180, 1440, 11_000) for start in range(0, len(times), length)
        ]
        assert not any(is_rejected(times[piece], swd[piece], position) for piece in pieces)
        assert all(is_rejected(times + np.timedelta64(hours, "h"), swd, position) for hours in (-9, -2, 2, 5, 12))
