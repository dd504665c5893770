import numpy as np
import pandas as pd
import pytest

from skyhouse.warehouse.sample.radiation import true_cover, write_radiation
from tests.homes import build, load

METHODS = ["sw", "lw", "apcada", "van_den_broeke"]
CEILOMETER_TIMES = pd.date_range("2019-04-01", "2019-04-10 12:10", freq="2min")
DETECTED = pd.Series(
    np.random.default_rng(0).random(len(CEILOMETER_TIMES)) < true_cover("XNY", CEILOMETER_TIMES), CEILOMETER_TIMES
)
PLANTED = """
    delete from raw.radiation_minutes where time_utc between '2019-03-10 11:55' and '2019-03-10 12:05';
    update raw.observer_reports set total_amount_code = 9 where time_utc = '2019-03-11 12:00';
    update raw.observer_reports set time_utc = '2019-03-12 12:03' where time_utc = '2019-03-12 12:00';
"""


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    files, home = tmp_path_factory.mktemp("files"), tmp_path_factory.mktemp("home")
    options = {"observer_reports": True, "gaps": False}
    _, april = write_radiation(files, "XNY", "2019-03-01", "2019-04-30", **options)
    write_radiation(files, "XML", "2019-03-01", "2019-03-31", step_minutes=5, **options)
    with april.open("a") as file:
        file.write("*U1300\n")
        for time, is_cloud in DETECTED.items():
            file.write(f" {time.day:2} {time.hour * 60 + time.minute:4}   -9 {900 if is_cloud else 99999:5}  -9.9\n")
        file.write(" 20  600   40   900  -9.9\n")
    load(home, files).execute(PLANTED)
    return build(home, select="+method_scores")


def pairs_of(warehouse, station, truth, method):
    query = "from marts.cloud_fraction_pairs where station_code = ? and truth = ? and method = ? order by time_utc"
    return warehouse.frame(query, station, truth, method).set_index("time_utc")


def minutes_of(warehouse, station):
    return warehouse.frame("from marts.sky_minutes where station_code = ?", station).set_index("time_utc")


@pytest.mark.parametrize("method", METHODS)
def test_scores_by_day_and_night_equal_those_from_pandas(warehouse, method):
    reports = warehouse.frame("select time_utc, total_cloud_okta from marts.cloud_observations where site_code = 'XNY'")
    pairs = reports.join(minutes_of(warehouse, "XNY"), on="time_utc")
    pairs = pairs.dropna(subset=["total_cloud_okta", f"cloud_fraction_{method}"])
    scores = warehouse.frame(
        "from marts.method_scores where station_code = 'XNY' and truth = 'observer' and method = ?", method
    ).set_index("sample")
    samples = {
        "all": pairs,
        "day": pairs.query("solar_zenith_deg < 90"),
        "night": pairs.query("solar_zenith_deg >= 90"),
    }
    assert set(scores.index) == ({"all", "day"} if method == "sw" else set(samples))
    for sample, score in scores.iterrows():
        estimate, oktas = samples[sample][f"cloud_fraction_{method}"], samples[sample].total_cloud_okta.astype(int)
        error = estimate - oktas / 8
        expected = {
            "n_pairs": len(error),
            "bias": error.mean(),
            "mean_absolute_error": error.abs().mean(),
            "root_mean_square_error": np.sqrt((error**2).mean()),
            "correlation": estimate.corr(oktas),
            "share_within_1_okta": (8 * estimate - oktas).between(-1.5, 1.5, inclusive="left").mean(),
            "share_same_sky_condition": (
                ((estimate < 0.1) == (oktas == 0)) & ((estimate > 0.9) == (oktas == 8))
            ).mean(),
        }
        assert score[list(expected)].to_dict() == pytest.approx(expected, abs=1e-5)


def test_a_report_in_a_gap_or_of_a_hidden_sky_is_not_scored(warehouse):
    times = pairs_of(warehouse, "XNY", "observer", "lw").index
    missing = pd.date_range("2019-03-10", "2019-03-11 21:00", freq="3h").difference(times)
    assert missing.strftime("%d %H:%M").tolist() == ["10 12:00", "11 12:00"]


def test_a_report_meets_the_five_minute_row_that_contains_it(warehouse):
    pair = pairs_of(warehouse, "XML", "observer", "lw").loc["2019-03-12 12:03"]
    row = minutes_of(warehouse, "XML").loc["2019-03-12 12:00"]
    assert (pair.estimated_fraction, pair.solar_zenith_deg) == pytest.approx(
        (row.cloud_fraction_lw, row.solar_zenith_deg)
    )


def test_ceilometer_detections_become_hourly_fractions(warehouse):
    pairs = pairs_of(warehouse, "XNY", "ceilometer", "lw").loc[:"2019-04-10"]
    estimates = minutes_of(warehouse, "XNY").cloud_fraction_lw[CEILOMETER_TIMES]
    # The last hour has only ten minutes of readings.
    np.testing.assert_allclose(pairs.true_fraction, DETECTED.resample("h").mean()[:-1])
    np.testing.assert_allclose(pairs.estimated_fraction, estimates.resample("h").mean()[:-1], atol=1e-6)


def test_a_ceilometers_own_cloud_amount_is_taken_as_it_is(warehouse):
    assert pairs_of(warehouse, "XNY", "ceilometer", "lw").true_fraction["2019-04-20 10:00"] == 0.4


def test_both_fractions_do_as_well_as_the_original_against_payernes_observers(real_data, tmp_path):
    payerne = build(tmp_path, real_data / "radiation/bsrn_archive/pay", select="+method_scores")
    scores = payerne.frame("from marts.method_scores").set_index(["sample", "method"]).iloc[:, 2:]
    print(scores.round(3).to_string())
    overall = scores.loc["all"]
    assert set(overall.index) >= {"sw", "lw", "combined"}
    # The original has an estimate for 90 and 136 of the reports, and an error of 0.14 for both.
    assert overall.n_pairs["sw"] >= 85
    assert overall.n_pairs["lw"] >= 136
    assert overall.mean_absolute_error[["sw", "lw"]].round(2).max() <= 0.14
