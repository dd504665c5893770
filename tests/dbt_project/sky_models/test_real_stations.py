"""`skyhouse` on measured data, by day and in the dark."""

import pytest

from tests.dbt_project.sky_models.recomputing import SKY_MODELS
from tests.homes import build

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory, real_data):
    folders = [real_data / "radiation" / name for name in ("noaa_gml_daily/spo", "bsrn_archive")]
    desert = real_data / "radiation/pangaea_tab/DAA_radiation_2020-01.tab"
    return build(tmp_path_factory.mktemp("home"), *folders, desert, select=SKY_MODELS, train=True)


# About 0.02 under the measured scores or more, since another platform draws other random numbers for the trees.
@pytest.mark.parametrize(
    ("station", "protocol", "lowest"),
    [
        ("SPO", "held_out_months", 0.85),
        ("ABS", "held_out_months", 0.81),
        ("SPO", "leave_one_station_out", 0.78),
        ("ABS", "leave_one_station_out", 0.75),
    ],
)
def test_held_out_scores_do_not_regress(warehouse, station, protocol, lowest):
    query = "select avg(balanced_accuracy) from marts.sky_model_scores where test_station = ? and protocol = ?"
    assert warehouse.value(query, station, protocol) > lowest


def test_class_shares_run_on_through_sunset_at_abashiri(warehouse):
    steps = warehouse.rows(
        "select max(share) - min(share), count(*) from marts.sky_class_shares"
        " where station_code = 'ABS' and source = 'skyhouse' and period like '%sunset' group by sky_condition"
    )
    assert [count for _, count in steps] == [2, 2, 2]
    assert max(step for step, _ in steps) < 0.05


def test_payernes_observers_find_the_night_better_than_the_longwave_label(warehouse):
    query = "select source, balanced_accuracy from marts.sky_observer_scores where period = 'night'"
    scores = dict(warehouse.rows(query))
    assert scores["skyhouse"] > scores["longwave_label"]


def test_the_pooled_model_finds_de_aars_desert_sky_mostly_clear(warehouse):
    query = "select sky_condition, share from marts.sky_class_shares where (station_code, period, source) = (?, ?, ?)"
    shares = dict(warehouse.rows(query, "DAA", "day", "skyhouse"))
    assert shares["clear"] > 0.5
    assert shares["overcast"] < 0.25


def test_probabilities_are_calibrated(warehouse):
    errors = warehouse.rows(
        "select weighted_avg(abs(mean_probability - observed_share), n_minutes) from marts.sky_model_calibration"
        " where station_code in ('ABS', 'SPO') group by station_code, class"
    )
    assert max(errors)[0] < 0.03
