import socket
from pathlib import Path

import numpy as np
import pytest
import xarray as xr
from compliance_checker.cf.cf_1_8 import CF1_8Check
from compliance_checker.runner import ComplianceChecker
from compliance_checker.suite import CheckSuite

from skyhouse.warehouse.exports import netcdf
from skyhouse.warehouse.exports.netcdf_variables import VARIABLES
from skyhouse.warehouse.simulated_mark import SIMULATED_MARK


def test_xarray_reads_the_minutes_under_arms_names(export, demo_warehouse, monkeypatch):
    monkeypatch.setattr(netcdf, "BATCH_ROWS", 10_000)
    export("--station XGV --format netcdf")
    data = xr.load_dataset("sky_minutes_XGV.nc")
    minutes = demo_warehouse.frame("from marts.sky_minutes where station_code = 'XGV' order by time_utc")
    np.testing.assert_array_equal(data["time"], minutes["time_utc"])
    assert (data["time_bounds"].diff("bound") == np.timedelta64(1, "m")).all()
    cos_zenith = np.cos(np.radians(minutes["solar_zenith_deg"]))
    expected = {
        "downwelling_shortwave": minutes["swd_best_w_m2"],
        "clearsky_downwelling_longwave": minutes["lwd_clear_w_m2"],
        "cloudfraction_shortwave": minutes["cloud_fraction_sw"],
        "cloudfraction_longwave": minutes["cloud_fraction_lw"],
        "cosine_zenith": cos_zenith,
        "direct_downwelling_shortwave": minutes["dni_w_m2"] * cos_zenith.clip(lower=0),
        "tau_asymmetry_parameter_status": minutes["is_ice_cloud"].map({False: 1, True: 2}),
    }
    for name, values in expected.items():
        np.testing.assert_allclose(data[name], values.astype(float), rtol=1e-6, atol=1e-6, err_msg=name)
    for name in ("sky_condition", "label_source", "humidity_source"):
        meanings = dict(zip(data[name].flag_values, data[name].flag_meanings.split(), strict=True))
        assert list(data[name].to_series().map(meanings).fillna("")) == list(minutes[name].fillna(""))
    assert (data["station"].item(), data["lat"].item(), data["lon"].item()) == ("XGV", -70.65, -8.25)
    assert SIMULATED_MARK in data.source


def test_every_column_of_the_mart_has_a_variable(demo_warehouse):
    columns = set(demo_warehouse.frame("from marts.sky_minutes limit 0").columns)
    unwritten = columns - {variable.column for variable in VARIABLES.values()}
    assert unwritten == {"station_code", "time_utc", "step_minutes", "year"}


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_the_file_passes_a_cf_checker_offline(export, monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: pytest.fail("The checker went to the network."))
    monkeypatch.setattr(CheckSuite, "checkers", {"cf:1.8": CF1_8Check})
    export("--station XNY --start 2019-04-01 --end 2019-04-02 -o days.nc")
    passed, crashed = ComplianceChecker.run_checker("days.nc", ["cf:1.8"], 0, "strict", output_filename="report.txt")
    assert (passed, crashed) == (True, False), Path("report.txt").read_text()
