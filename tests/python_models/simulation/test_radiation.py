import numpy as np
import pandas as pd
import pytest
from pvlib import clearsky, solarposition

from skyhouse.python_models.simulation.radiation import Simulation
from skyhouse.python_models.simulation.weather import Station
from skyhouse.warehouse.sample.radiation_stations import STATIONS


def every(step_minutes, first, end):
    return np.arange(first, end, step_minutes, dtype="datetime64[m]")


def simulate(code, times, **options):
    return pd.DataFrame(Simulation(STATIONS[code], **options).minutes(times), index=times)


YEAR = every(31, "2019-01-01", "2020-01-01")


def test_a_minute_is_the_same_whatever_period_is_asked_for():
    week = simulate("XNY", every(1, "2018-12-28", "2019-01-04"))
    day = simulate("XNY", every(1, "2019-01-01", "2019-01-02"))
    pd.testing.assert_frame_equal(day, week.loc[day.index])


def test_seeds_and_stations_have_unrelated_histories():
    covers = [Simulation(STATIONS[code], seed).true_cover(YEAR) for code, seed in [("XNY", 0), ("XNY", 1), ("XGV", 0)]]
    assert np.abs(np.corrcoef(covers) - np.eye(3)).max() < 0.15


@pytest.mark.parametrize("code", STATIONS)
def test_the_sun_is_where_spa_puts_it(code):
    times, station = YEAR[::40], STATIONS[code]
    middle = pd.DatetimeIndex(times + np.timedelta64(30, "s"), tz="UTC")
    expected = solarposition.spa_python(middle, station.latitude, station.longitude).zenith.to_numpy()
    assert simulate(code, times).solar_zenith_deg.to_numpy() == pytest.approx(expected, abs=0.005)


@pytest.mark.parametrize("trend", [0, 0.05])
def test_cover_has_the_stated_mean_and_trend(trend):
    times = every(601, "1975-01-01", "2055-01-01")
    cover = Simulation(Station("XXX", 70, 0, 0, mean_cover=0.5), trend_per_decade=trend).true_cover(times)
    decades = (times - np.datetime64("2015-01-01")) / np.timedelta64(3652, "D")
    slope, mean = np.polyfit(decades, cover, 1)
    assert slope == pytest.approx(trend, abs=0.005)
    assert mean == pytest.approx(0.5, abs=0.012)


def test_weather_persists_for_hours_but_not_for_weeks():
    cover = pd.Series(Simulation(STATIONS["XBA"]).true_cover(every(60, "2015-01-01", "2020-01-01")))
    assert cover.autocorr(3) > 0.6
    assert abs(cover.autocorr(24 * 14)) < 0.1


def test_clear_shortwave_is_close_to_an_independent_clear_sky_model():
    clear = simulate("XML", YEAR, gaps=False).query("true_cover == 0 and solar_zenith_deg < 70")
    ratio = clear.swd_w_m2 / clearsky.haurwitz(clear.solar_zenith_deg).ghi
    assert ratio.quantile([0.05, 0.95]).between(0.9, 1.15).all()


@pytest.mark.parametrize("code", STATIONS)
def test_fluxes_are_physically_consistent(code):
    minutes = simulate(code, YEAR, gaps=False)
    beam = minutes.dni_w_m2 * np.cos(np.radians(minutes.solar_zenith_deg)).clip(lower=0)
    assert (minutes.swd_w_m2 - minutes.dif_w_m2 - beam).abs().max() < 5
    assert minutes.dif_w_m2.min() > -1
    assert minutes.lwd_w_m2.between(40, 500).all()
    overcast = minutes.query("true_cover == 1 and solar_zenith_deg < 75")
    assert (overcast.swd_w_m2 < overcast.swd_clear_w_m2).all()
    assert (overcast.lwd_w_m2 > overcast.lwd_clear_w_m2 + 10).all()


def test_broken_cloud_flickers_more_than_clear_or_overcast_skies():
    minutes = simulate("XSY", every(1, "2019-01-01", "2019-02-01"))
    change = minutes.lwd_w_m2.diff().abs()
    broken = change[minutes.true_cover.between(0.3, 0.7)].mean()
    assert broken > 3 * change[minutes.true_cover.isin([0, 1])].mean()


def test_the_plateau_winter_is_dark_and_too_cold_for_the_hygrometer():
    winter = simulate("XDO", every(7, "2019-06-01", "2019-07-15"), gaps=False)
    assert winter.swd_w_m2.max() < 1
    assert winter.relative_humidity_pct[winter.air_temperature_c < -61].isna().all()
    assert 0.3 < winter.relative_humidity_pct.isna().mean() < 1
    by_sky = winter.groupby(winter.true_cover > 0.5).air_temperature_c.mean()
    assert by_sky[True] > by_sky[False] + 5


def test_gaps_take_a_small_share_of_readings():
    assert 0.002 < simulate("XNY", YEAR).lwd_w_m2.isna().mean() < 0.02
