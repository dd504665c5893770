"""The whole study on a simulated archive. XNY has two summers, and the other five stations have one month."""

import pytest

from skyhouse.warehouse.sample.radiation import write_radiation
from tests.dbt_project.sky_models.recomputing import SKY_MODELS, assert_scores_follow_from_predictions
from tests.homes import build

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    files = tmp_path_factory.mktemp("files")
    for year in (2018, 2019):
        write_radiation(files, "XNY", f"{year}-04-01", f"{year}-06-05")
    write_radiation(files, "XBA", "2019-04-01", "2019-04-30")
    for code in ("XGV", "XSY", "XDO", "XSP"):
        write_radiation(files, code, "2019-01-01", "2019-01-31")
    settings = "[sky_models]\ntraining_minutes = 1000\nstudy_training_minutes = 400"
    return build(tmp_path_factory.mktemp("home"), files, select=SKY_MODELS, settings=settings, train=True, study=True)


def test_every_models_scores_equal_scikit_learns(warehouse):
    assert_scores_follow_from_predictions(warehouse, n_folds=4 * (2 + 5 * 4))


def test_a_year_is_predicted_by_models_of_the_other_year(warehouse):
    assert warehouse.rows(
        "select fold, year(trained_from_utc), year(trained_to_utc), count(*) from marts.sky_model_fits"
        " where protocol = 'leave_one_year_out' group by all order by all"
    ) == [(2018, 2019, 2019, 4), (2019, 2018, 2018, 4)]


def test_every_station_is_tried_on_every_other(warehouse):
    matrices = warehouse.rows(
        "select count(distinct (train_station, test_station)), avg(balanced_accuracy) from marts.sky_model_scores"
        " where protocol = 'cross_station' and train_station != test_station group by model, normalization"
    )
    assert [cells for cells, _ in matrices] == [30] * 7
    assert min(score for _, score in matrices) > 0.4


def test_the_chosen_hyperparameters_won_their_search(warehouse):
    losers = """
        with means as (
            select * exclude (inner_fold, model_key, balanced_accuracy), avg(balanced_accuracy) as score
            from marts.sky_grid_scores group by all
        ), winners as (
            from means qualify score > max(score) over (partition by model, protocol, train_station, fold) - 1e-12
        )
        select model, protocol, train_station, fold, hyperparameters from marts.sky_model_fits
        where model != 'skyhouse'
        except select model, protocol, train_station, fold, hyperparameters from winners
    """
    assert warehouse.rows(losers) == []


def test_importances_and_histograms_are_complete(warehouse):
    totals = warehouse.rows("select sum(importance) from marts.sky_feature_importance group by station_code, model")
    assert [total for (total,) in totals] == pytest.approx([1] * 12)
    counted = "select sum(n_minutes) from marts.sky_feature_histograms where feature = 'lwd_w_m2'"
    assert warehouse.value(counted) == warehouse.value(
        "select count(lwd_w_m2 + air_temperature_k) from marts.sky_minutes"
    )
