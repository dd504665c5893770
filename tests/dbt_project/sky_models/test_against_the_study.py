"""`skyhouse` against the whole study on measured data, with default settings. It takes about 11 minutes of CPU."""

import pytest

from tests.dbt_project.sky_models.recomputing import SKY_MODELS
from tests.homes import build

pytestmark = [pytest.mark.slow, pytest.mark.timeout(2700)]


@pytest.fixture(scope="module")
def error(tmp_path_factory, real_data):
    """1 - balanced accuracy as the mean of the folds, for the best matching model under its better normalisation."""
    folders = [real_data / "radiation" / name for name in ("noaa_gml_daily/spo", "bsrn_archive/abs")]
    warehouse = build(tmp_path_factory.mktemp("home"), *folders, select=SKY_MODELS, train=True, study=True)
    query = """
        select 1 - avg(balanced_accuracy) from marts.sky_model_scores
        where model like ? and test_station = ? and protocol = ? group by model, normalization order by all limit 1
    """
    return lambda *key: warehouse.value(query, *key)


@pytest.mark.parametrize(("station", "share"), [("SPO", 0.5), ("ABS", 0.6)])
def test_error_on_held_out_months_is_a_share_of_the_studys(error, station, share):
    assert error("skyhouse", station, "held_out_months") <= share * error("paper_xgboost", station, "held_out_months")


@pytest.mark.parametrize("station", ["SPO", "ABS"])
@pytest.mark.parametrize("protocol", ["cross_station", "coldest_days"])
def test_error_is_smaller_at_another_station_and_on_the_coldest_days(error, station, protocol):
    assert error("skyhouse", station, protocol) < error("paper%", station, protocol)
