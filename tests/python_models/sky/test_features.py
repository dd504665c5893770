from dataclasses import fields

import numpy as np
import pytest

from skyhouse.python_models.sky.features import DarkMeasurements, dark_features


def features(columns, rows=slice(None)):
    return dark_features(DarkMeasurements(*(columns[field.name][rows] for field in fields(DarkMeasurements))))


def test_lwd_variability_is_the_standard_deviation_of_a_centred_window(columns):
    result = features(columns)
    spread = np.mean([columns["lwd_w_m2"][minute - 10 : minute + 11].std() for minute in range(500, 505)])
    assert result.select(("site_log_sd_21min",), [100]).item() == pytest.approx(np.log(spread + 0.1), abs=1e-4)


@pytest.mark.parametrize(
    "rows",
    [slice(7, 8), slice(18), slice(None, None, 3), slice(None, None, 60), np.r_[:999, 9001:9002, 30_000:31_000]],
    ids=["one minute", "18 minutes", "3-minute steps", "hourly", "long gaps"],
)
def test_sparse_records_give_a_finite_row_for_every_minute(columns, rows):
    result = features(columns, rows)
    assert len(result.step_of_minute) == len(columns["time_utc"][rows])
    assert np.isfinite(list(result.columns.values())).all()


def test_the_calmer_side_of_a_clouds_edge_is_calm(columns):
    minute = np.arange(len(columns["time_utc"]))
    edge = columns | {"lwd_w_m2": 300 + np.where(minute < 1000, 0, 10 * (-1.0) ** minute)}
    sides = features(edge).select(("site_log_sd_calmer_side_45min", "site_log_sd_rougher_side_45min"), [199])
    assert np.exp(sides[0]) - 0.1 == pytest.approx([0, 10], abs=0.1)


def test_pressure_tendency_is_the_change_across_its_window_or_zero_without_a_barometer(columns):
    names = ("site_pressure_change_360min_hpa", "site_pressure_change_1440min_hpa")
    falling = 1000 - 0.1 * np.arange(len(columns["time_utc"])) / 60
    assert features(columns | {"pressure_hpa": falling}).select(names, [999])[0] == pytest.approx([-0.6, -2.4])
    assert not features(columns | {"pressure_hpa": falling * np.nan}).select(names, slice(None)).any()


def test_a_distant_record_changes_nothing(columns):
    joined = {name: np.tile(column, 2) for name, column in columns.items()}
    joined["time_utc"][len(columns["time_utc"]) :] += np.timedelta64(9000, "D")
    both = features(joined).columns
    for name, alone in features(columns).columns.items():
        np.testing.assert_allclose(both[name][len(alone) :], alone, atol=1e-3)


@pytest.mark.parametrize("w_m2_per_k", [0.5, 4.5], ids=["under an inversion", "over a desert"])
def test_a_cloudless_days_warming_is_not_taken_for_cloud(columns, w_m2_per_k):
    warming_k = 9 * np.sin(np.arange(len(columns["time_utc"])) * 2 * np.pi / 1440)
    cloudless = columns | {
        "air_temperature_k": 298 + warming_k,
        "relative_humidity_pct": 30 * np.exp(-0.06 * warming_k),
        "lwd_w_m2": 330 + w_m2_per_k * warming_k,
    }
    assert np.quantile(features(cloudless).columns["above_floor_14d"], 0.9) < 0.06
