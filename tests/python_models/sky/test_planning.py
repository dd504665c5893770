import numpy as np
import pandas as pd
import pytest

from skyhouse.python_models.sky.planning import plan_stations
from skyhouse.python_models.sky.protocols import coldest_days, outer_folds


def days(code, count, minutes=(100, 100, 100), temperature_k=260.0, is_simulated=False):
    return pd.DataFrame(
        {
            "station_code": code,
            "day_utc": pd.date_range("2019-01-01", periods=count),
            **dict(zip(("clear_minutes", "cloudy_minutes", "overcast_minutes"), minutes, strict=True)),
            "mean_temperature_k": temperature_k,
            "mean_emissivity": 0.8,
            "is_simulated": is_simulated,
            "is_partly_simulated": False,
        }
    )


def plans(*stations):
    table = plan_stations({name: column.to_numpy() for name, column in pd.concat(stations).items()})
    return {plan["station_code"]: plan for plan in table.to_pylist()}


@pytest.mark.parametrize(
    ("count", "protocol"),
    [(730, "leave_one_year_out"), (400, "held_out_months"), (90, "held_out_days"), (14, "held_out_days")],
)
def test_the_protocol_follows_the_length_of_the_record(count, protocol):
    assert plans(days("AAA", count))["AAA"]["protocol"] == protocol


@pytest.mark.parametrize(
    ("station", "reason"),
    [
        (days("AAA", 3), "it has 3"),
        (days("AAA", 200, (0, 0, 0)), "no minute has a shortwave label"),
        (days("AAA", 200, (300, 0, 0)), "too few cloudy and overcast minutes"),
        (days("AAA", 30, (100, 100, np.eye(30, dtype=int)[4] * 500)), "too few overcast minutes"),
        (days("AAA", 200).assign(is_partly_simulated=True), "partly simulated"),
    ],
    ids=["three days", "no shortwave", "one class", "a class seen on one day", "mixed origins"],
)
def test_an_untrainable_station_is_skipped_with_its_reason(station, reason):
    plan = plans(station)["AAA"]
    assert plan["protocol"] is None
    assert reason in plan["skip_reason"]


def test_pools_prefer_a_like_climate_and_never_mix_simulated_with_measured():
    result = plans(
        days("DOM", 100, temperature_k=220.0),
        days("SPO", 100, temperature_k=224.0),
        days("NYA", 100, temperature_k=268.0),
        days("LWD", 100, (0, 0, 0), temperature_k=266.0),
        days("XSP", 100, temperature_k=224.0, is_simulated=True),
    )
    pools = {code: plan["pool_stations"] for code, plan in result.items()}
    assert pools == {"DOM": ["SPO"], "SPO": ["DOM"], "LWD": ["NYA"], "NYA": ["DOM", "SPO"], "XSP": []}


def test_outer_folds_follow_the_calendar():
    times = np.array(["2019-01-31T23:59", "2019-04-01", "2020-12-31T23:59"], dtype="datetime64[us]")
    assert outer_folds("leave_one_year_out", times).tolist() == [2019, 2019, 2020]
    assert outer_folds("held_out_months", times).tolist() == [1, 0, 0]


def test_the_coldest_fifth_is_taken_among_labelled_days():
    times, temperature_k = np.datetime64("2019-01-01") + np.arange(12), 250.0 - np.arange(12)
    assert np.flatnonzero(coldest_days(times, temperature_k, np.arange(12) < 10)).tolist() == [8, 9]
