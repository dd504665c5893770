"""The gridded profiles, against MetPy and NumPy."""

import numpy as np
import pytest
from metpy import calc
from metpy.units import units

from skyhouse.warehouse.simulated_mark import SIMULATED_MARK
from tests import profile_files as files
from tests.homes import build

GROUND_M = 141
PRESSURE = files.LEVELS_HPA * units.hPa
TEMPERATURE = (files.TEMPERATURES_K + 0.11) * units.K
SPECIFIC_HUMIDITY = files.era5().q.to_numpy()[0, :, 0, 0] * units("kg/kg")


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    folder = tmp_path_factory.mktemp("profiles")
    split, final = files.era5("2020-01-04"), files.era5("2020-01-05")
    preliminary = files.era5("2020-01-05", expver="0005")
    grids = [
        files.era5("2020-01-01"),
        files.era5("2020-01-02").drop_vars("z"),
        files.era5("2020-01-03")[["z", "t", "r"]],
        split[["z", "t"]].isel(pressure_level=slice(0, 6)),
        split[["z", "t"]].isel(pressure_level=slice(6, None)),
        split[["q", "u", "v"]],
        final[["z", "t", "r"]],
        preliminary.assign(t=preliminary.t + 9),
        files.era5("2020-01-06").assign_attrs(history=SIMULATED_MARK),
    ]
    for number, grid in enumerate(grids):
        # The store gives every reply the same name.
        (folder / f"in/{number}").mkdir(parents=True)
        (folder / f"in/{number}/data.nc").write_bytes(files.netcdf(grid))
    (folder / "in/sounding.html").write_bytes(files.WYOMING)
    garbled = files.WYOMING.replace(b"  300.0", b"  400.0   7200   29.0   27.7     93\n  300.0")
    (folder / "in/garbled.html").write_bytes(garbled.replace(b"Mar 2021", b"Apr 2021"))
    (folder / "in/igra.txt").write_bytes(files.IGRA2)
    (folder / "in/k_data.csv").write_bytes(files.study_reports(["2010-01-01", "2010-01-02"]))
    files.study_profiles(2).to_parquet(folder / "in/era5_data.parquet")
    return build(folder / "home", folder / "in", select="+profile_summaries")


def profile(warehouse, time, site="tomsk"):
    query = "from marts.atmosphere_profiles where site_code = ? and time_utc = ? order by height_m"
    return warehouse.frame(query, site, time).set_index("height_m").drop(columns="time_utc")


def on_grid(values, heights_m=files.HEIGHTS_M):
    return np.interp(np.arange(0, 14_001, 500), heights_m - GROUND_M, values)


def test_values_and_humidities_agree_with_metpy(warehouse):
    ours = profile(warehouse, "2020-01-01")
    np.testing.assert_allclose(ours.temperature_k, on_grid(TEMPERATURE.m))
    np.testing.assert_allclose(ours.pressure_hpa, np.exp(on_grid(np.log(PRESSURE.m))))
    over_water = calc.relative_humidity_from_specific_humidity(PRESSURE, TEMPERATURE, SPECIFIC_HUMIDITY)
    np.testing.assert_allclose(ours.relative_humidity_pct, on_grid(over_water.m_as("%")), rtol=1e-4)
    temperature = ours.temperature_k.to_numpy() * units.K
    vapour = ours.relative_humidity_pct.to_numpy() / 100 * calc.saturation_vapor_pressure(temperature)
    over_ice = (vapour / calc.saturation_vapor_pressure(temperature, phase="solid")).m_as("%")
    np.testing.assert_allclose(ours.relative_humidity_ice_pct, np.where(temperature.m < 273.16, over_ice, np.nan), 1e-4)
    pressure = ours.pressure_hpa.to_numpy() * units.hPa
    mixing = calc.mixing_ratio(vapour, pressure)
    density = calc.density(pressure, temperature, mixing) * mixing / (1 + mixing)
    np.testing.assert_allclose(ours.absolute_humidity_g_m3, density.m_as("g/m^3"), rtol=1e-4)


def test_heights_without_geopotential_agree_with_metpy(warehouse):
    mixing = calc.mixing_ratio_from_specific_humidity(SPECIFIC_HUMIDITY)
    climbs_m = [calc.thickness_hydrostatic(PRESSURE[:n], TEMPERATURE[:n], mixing[:n]).m for n in range(2, 13)]
    heights_m = calc.pressure_to_height_std(PRESSURE[0]).m_as("m") + np.array([0, *climbs_m])
    # 1e-4 of the pressure is under a metre.
    expected_hpa = np.exp(on_grid(np.log(PRESSURE.m), heights_m))
    np.testing.assert_allclose(profile(warehouse, "2020-01-02").pressure_hpa, expected_hpa, rtol=1e-4)


def test_era5s_relative_humidity_is_over_water_in_the_warm_and_over_ice_in_the_cold(warehouse):
    ours = profile(warehouse, "2020-01-03")
    assert ours.relative_humidity_pct[1000] == pytest.approx(80)
    assert ours.relative_humidity_ice_pct[9000] == pytest.approx(80, abs=0.1)
    assert ours.relative_humidity_pct[9000] < 55
    assert ours.wind_speed_m_s.isna().all()


def test_split_requests_complement_each_other(warehouse):
    assert profile(warehouse, "2020-01-04").equals(profile(warehouse, "2020-01-01"))


def test_final_data_win_and_preliminary_data_fill_the_rest(warehouse):
    ours, air = profile(warehouse, "2020-01-05"), ["temperature_k", "relative_humidity_pct"]
    assert ours[air].equals(profile(warehouse, "2020-01-03")[air])
    assert ours.wind_speed_m_s.equals(profile(warehouse, "2020-01-01").wind_speed_m_s)


def test_simulated_profiles_are_left_out_beside_measured_ones(warehouse):
    assert profile(warehouse, "2020-01-06").empty


def test_an_ascent_is_not_extrapolated_and_its_wind_passes_through_north(warehouse):
    ours = profile(warehouse, "2021-03-05", "11111")
    assert (ours.index.max(), ours.relative_humidity_pct.last_valid_index()) == (10_000, 9000)
    assert ours.temperature_k[0] == pytest.approx(278.15)
    over_water = calc.relative_humidity_from_dewpoint(units.Quantity(-50, "degC"), units.Quantity(-54, "degC"))
    assert ours.relative_humidity_pct[9000] == pytest.approx(over_water.m_as("%"), rel=1e-4)
    assert ours.northward_wind_m_s[500] == pytest.approx(-20 * 0.514444 * np.cos(np.radians(10)))
    assert ours.eastward_wind_m_s[500] == pytest.approx(0, abs=1e-9)


def test_an_impossibly_warm_level_gives_neither_temperature_nor_humidity(warehouse):
    garbled, clean = (profile(warehouse, day, "11111") for day in ("2021-04-05", "2021-03-05"))
    air = ["temperature_k", "absolute_humidity_g_m3"]
    np.testing.assert_allclose(garbled[air], clean[air])


def test_a_level_without_a_height_is_placed_from_the_one_below(warehouse):
    height_m = 1305 + calc.thickness_hydrostatic([850, 600] * units.hPa, units.Quantity([-2, -18], "degC")).m - 200
    expected_k = np.interp(3500, [1105, height_m], [271.15, 255.15])
    assert profile(warehouse, "2021-03-05", "22222").temperature_k[3500] == pytest.approx(expected_k, abs=0.03)


def test_the_studys_table_keeps_its_heights(warehouse):
    ours = profile(warehouse, "2010-01-02")
    assert len(ours) == 29
    assert ours.loc[5000, ["temperature_k", "wind_speed_m_s", "wind_direction_deg"]].tolist() == pytest.approx(
        [263.15, 1, 270]
    )


def test_layer_means_need_the_whole_layer_and_the_tropopause_follows_the_wmo(warehouse):
    query = "select mean_temperature_k, tropopause_height_m from marts.profile_summaries where time_utc = ?"
    # The lapse rate falls from 2.8 K/km to zero at 11,659 m, so the layer from 11,500 m is the first under 2 K/km.
    assert warehouse.rows(query, "2020-01-01") == [(pytest.approx(on_grid(TEMPERATURE.m)[12:25].mean()), 11_500)]
    assert warehouse.rows(query, "2021-03-05") == [(None, None)] * 2
