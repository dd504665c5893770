"""Single steps of the method against worked values and slower, plainer calculations."""

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import linprog

from skyhouse.python_models.radflux.cloud_properties import cloud_temperature_k, is_ice_cloud, optical_depth
from skyhouse.python_models.radflux.fitting import interpolate_fits, least_deviations_line, trimmed_row_mean
from skyhouse.python_models.radflux.longwave import BUILT_IN_HUMIDITY_TERM, Longwave
from skyhouse.python_models.radflux.longwave_cover import cloud_octas
from skyhouse.python_models.radflux.rivals import van_den_broeke_cloud_fraction
from skyhouse.python_models.radflux.screen_air import ScreenAir, vapour_pressure_hpa
from skyhouse.python_models.radflux.shortwave_cover import partial_cover
from skyhouse.python_models.radflux.windows import window_mean_and_sd

NAN = np.nan


def sky(lwd, temperature=253.15):
    lwd, temperature, humidity, source = np.broadcast_arrays(np.atleast_1d(lwd), temperature, 80.0, 0.0)
    return Longwave(lwd, ScreenAir(temperature, humidity, source))


def test_partial_cover_gives_the_worked_values():
    assert partial_cover(np.array([0.1, 0.4202, 0.4204])) == pytest.approx([0.26004, 0.9998, 1], abs=1e-5)


def test_clear_longwave_gives_the_worked_values():
    cloudy = sky(200.0)
    haze = cloudy.humidity_term(*BUILT_IN_HUMIDITY_TERM)
    emissivity = cloudy.clear_emissivity(1.5, haze)
    index = cloudy.lwd_w_m2 / (emissivity * cloudy.air_w_m2)
    found = vapour_pressure_hpa(253.15, 80), haze[0], emissivity[0], (emissivity * cloudy.air_w_m2)[0], index[0]
    assert found == pytest.approx((1.01998, 0.018569, 0.69075, 160.85, 1.2434), rel=5e-5)
    assert cloudy.coldness_k == pytest.approx(9.45, abs=0.005)
    assert cloud_octas(index, emissivity, np.array([1.0])) == 8


@pytest.mark.parametrize(
    ("limit", "below", "above"),
    [
        (1.01, [0, 1, 2, 2, 2], [1, 2, 3, 3, 3]),
        (1.0637, [1, 2, 3, 3, 3], [2, 4, 4, 4, 4]),
        (1.1040, [2, 4, 4, 4, 4], [5, 5, 5, 6, 6]),
        (1.1801, [5, 5, 5, 6, 6], [8, 8, 7, 7, 6]),
    ],
)
def test_octas_change_at_the_worked_limits(limit, below, above):
    variability = np.array([1, 2, 4, 8, 9.0])
    assert cloud_octas(np.full(5, limit - 1e-4), 0.69075, variability).tolist() == below
    assert cloud_octas(np.full(5, limit + 1e-4), 0.69075, variability).tolist() == above


def test_optical_depth_gives_the_worked_value_and_less_for_ice():
    depth = optical_depth(0.5, 0.5, np.array([0.2, 0.2]), np.array([False, True]))
    assert depth == pytest.approx([9.143, 9.143 * 0.13 / 0.2], abs=1e-3)


@pytest.mark.parametrize(("cloud_k", "is_ice"), [(225, True), (250, False)])
def test_a_black_cloud_is_found_at_its_temperature(cloud_k, is_ice):
    overcast, one = sky(5.67e-8 * (0.7 * 253.15**4 + 0.3 * cloud_k**4)), np.ones(1)
    assert cloud_temperature_k(overcast, 0.7, one) == pytest.approx(min(cloud_k, 253.15 - overcast.coldness_k[0]))
    assert is_ice_cloud(overcast, 0.7, one, one) == is_ice
    assert np.isnan(cloud_temperature_k(overcast, 0.7, 0.4 * one))


def test_van_den_broeke_recovers_the_place_between_known_envelopes():
    random = np.random.default_rng(0)
    celsius, cloudiness = random.uniform(-40, 0, 4800), random.uniform(-0.3, 1.3, 4800).clip(0, 1)
    lwd = 219.3 + 2.26 * celsius + 0.0046 * celsius**2 + cloudiness * (94.7 + 1.464 * celsius)
    found = van_den_broeke_cloud_fraction(sky(np.repeat(lwd, 60), np.repeat(celsius + 273.15, 60)))
    assert found[::60] == pytest.approx(cloudiness, abs=0.05)


@pytest.mark.parametrize("seed", range(10))
def test_least_deviations_reach_the_optimum_of_a_linear_programme(seed):
    random = np.random.default_rng(seed)
    x = random.normal(size=60)
    y = 2 * x + random.standard_cauchy(60)
    constraints = np.c_[np.ones(60), x, np.eye(60), -np.eye(60)]
    best = linprog([0, 0] + [1] * 120, A_eq=constraints, b_eq=y, bounds=[(None, None)] * 2 + [(0, None)] * 120)
    assert least_deviations_line(x, y) == pytest.approx(best.x[:2])


def test_a_line_needs_two_different_x():
    assert np.isnan(least_deviations_line(np.ones(5), np.arange(5.0))).all()


def test_windows_equal_pandas_across_rows_and_gaps():
    random = np.random.default_rng(0)
    values = np.where(random.random(300) < 0.3, NAN, random.normal(200, 5, 300))
    rolling = pd.Series(values).rolling(11, center=True, min_periods=7)
    found = window_mean_and_sd(values.reshape(3, 100), 11, at_least=7)
    for actual, expected in zip(found, (rolling.mean(), rolling.std(ddof=0)), strict=True):
        np.testing.assert_allclose(actual.ravel(), expected.where(~np.isnan(values)), atol=1e-6)


def test_trimming_drops_outliers_and_survives_equal_values():
    values = np.array([[1, 2, 3, 2, 2, 2, 2, 50], [0.1] * 8, [1] * 8])
    with np.errstate(invalid="ignore"):
        found = trimmed_row_mean(values, np.array([[True], [True], [False]]).repeat(8, axis=1), ((2, 2),))
    np.testing.assert_allclose(found, [2, 0.1, NAN])


def test_fits_are_interpolated_and_held_only_within_reach():
    found = interpolate_fits(np.array([NAN, NAN, 1, NAN, 3, NAN, NAN, NAN, 7, NAN]), reach=1)
    np.testing.assert_allclose(found, [NAN, 1, 1, 2, 3, 4, NAN, 6, 7, 7])
