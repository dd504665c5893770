import gzip

import numpy as np
import pandas as pd
import pytest
from pvlib import iotools

from skyhouse.python_models.simulation.radiation import Simulation
from skyhouse.warehouse.sample.radiation import true_cover, write_radiation
from skyhouse.warehouse.sample.radiation_formats import FORMATS
from skyhouse.warehouse.sample.radiation_stations import STATIONS
from skyhouse.warehouse.simulated_mark import SIMULATED_MARK
from tests.homes import load

PVLIB_NAMES = {
    "ghi": "swd_w_m2",
    "dni": "dni_w_m2",
    "dhi": "dif_w_m2",
    "temp_air": "air_temperature_c",
    "relative_humidity": "relative_humidity_pct",
    "pressure": "pressure_hpa",
}


def assert_holds_the_simulation(table, names, code, starts, tolerance):
    simulated = Simulation(STATIONS[code]).minutes(starts.tz_localize(None).to_numpy())
    for theirs, ours in names.items():
        np.testing.assert_allclose(table[theirs], simulated[ours], atol=tolerance, err_msg=ours)


def test_pvlib_reads_a_station_to_archive_file(tmp_path):
    (path,) = write_radiation(tmp_path, "XGV", "2019-01-30", "2019-01-31", observer_reports=True, compress=True)
    table, header = iotools.read_bsrn(path, ("0100", "0300"))
    assert path.name == "xgv0119.dat.gz"
    assert (header["latitude"], header["longitude"], header["altitude"]) == pytest.approx((-70.65, -8.25, 42))
    assert table.index[[0, -1]].strftime("%d %H:%M").tolist() == ["30 00:00", "31 23:59"]
    names = PVLIB_NAMES | {"lwd": "lwd_w_m2", "gri": "swu_w_m2", "lwu": "lwu_w_m2"}
    assert_holds_the_simulation(table, names, "XGV", table.index, 0.5)
    assert max(map(len, gzip.decompress(path.read_bytes()).splitlines())) <= 80


def test_pvlib_reads_a_noaa_file_whose_times_end_the_minute(tmp_path):
    paths = write_radiation(tmp_path, "XBA", "2019-04-30", "2019-05-01", file_format="noaa_gml_daily")
    table, header = iotools.read_surfrad(paths[1])
    assert [path.name for path in paths] == ["xba19120.dat", "xba19121.dat"]
    assert header["longitude"] == -156.607
    names = PVLIB_NAMES | {"dw_ir": "lwd_w_m2", "uw_solar": "swu_w_m2", "uw_ir": "lwu_w_m2"}
    assert_holds_the_simulation(table, names, "XBA", table.index - pd.Timedelta(minutes=1), 0.05)


def read_pangaea(path):
    header_lines = path.read_text("utf-8").splitlines().index("*/") + 1
    return pd.read_csv(path, sep="\t", skiprows=header_lines, index_col=0, parse_dates=True)


def test_a_pangaea_export_leaves_gaps_empty_and_outages_out(tmp_path):
    paths = write_radiation(tmp_path, "XDO", "2019-03-01", "2019-05-31", file_format="pangaea_tab")
    table = pd.concat(map(read_pangaea, paths))
    assert paths[0].name == "XDO_radiation_2019-03.tab"
    assert 0.95 < len(table) / (92 * 1440) < 1
    assert table["RH [%]"].isna().any()
    names = {"SWD [W/m**2]": "swd_w_m2", "RH [%]": "relative_humidity_pct", "T2 [°C]": "air_temperature_c"}
    assert_holds_the_simulation(table, names, "XDO", table.index, 0.5)


def test_longer_steps_are_means_and_a_later_edition_corrects_lwd(tmp_path):
    def day(**options):
        (path,) = write_radiation(tmp_path, "XML", "2019-06-02", "2019-06-02", file_format="pangaea_tab", **options)
        return read_pangaea(path)

    minutes = day(gaps=False)
    pd.testing.assert_frame_equal(
        day(gaps=False, step_minutes=5), minutes.resample("5min").mean(), atol=1, check_dtype=False, check_freq=False
    )
    assert (day(gaps=False, edition=2) - minutes).mean().loc[lambda change: change != 0].to_dict() == {
        "LWD [W/m**2]": 1
    }


def test_observer_reports_follow_the_true_cover(tmp_path):
    (path,) = write_radiation(tmp_path, "XNY", "2019-03-01", "2019-03-31", observer_reports=True, step_minutes=5)
    oktas = np.array([int(line.split()[2][0]) for line in path.read_text().split("*U1000\n")[1].splitlines()])
    error = oktas / 8 - true_cover("XNY", pd.date_range("2019-03-01", "2019-03-31 21:00", freq="3h"))
    assert 0 < np.abs(error).mean() < 0.05


@pytest.mark.parametrize("file_format", FORMATS)
def test_every_format_says_that_it_is_simulated(tmp_path, file_format):
    (path,) = write_radiation(tmp_path, "XSP", "2020-02-29", "2020-02-29", file_format=file_format)
    assert SIMULATED_MARK.encode() in path.read_bytes()[:1000]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ({"station": "NYA"}, "choose from XBA"),
        ({"last_day": "2018-12-31"}, "before the first"),
        ({"file_format": "netcdf"}, "choose from bsrn_archive"),
        ({"step_minutes": 7}, "does not divide the hour"),
        ({"file_format": "pangaea_tab", "observer_reports": True}, "only bsrn_archive"),
    ],
)
def test_impossible_requests_are_refused(tmp_path, mistake, message):
    with pytest.raises(ValueError, match=message):
        write_radiation(tmp_path, **{"station": "XNY", "first_day": "2019-01-01", "last_day": "2019-01-01"} | mistake)


@pytest.mark.parametrize("file_format", ["bsrn_archive", "pangaea_tab", "noaa_gml_daily"])
def test_a_simulated_station_is_named_by_its_code_alone(tmp_path, file_format):
    paths = write_radiation(tmp_path / "files", "XSP", "2019-01-02", "2019-01-02", file_format=file_format)
    warehouse = load(tmp_path / "home", *paths)
    assert warehouse.value("select coalesce(station_name, station_code) from raw.file_positions") == "XSP"
