"""Nine simulated years at each of the six polar sites, from files to trends, with and without a planted trend."""

import shutil
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from skyhouse.warehouse.sample.radiation import true_cover, write_radiation
from skyhouse.warehouse.sample.radiation_stations import STATIONS
from tests.homes import build

pytestmark = pytest.mark.slow

# Nine years of weather alone make slopes of about 0.04 a decade, so the planted one has to be large.
PLANTED_TREND = 0.2
STEADY = {code: station for code, station in STATIONS.items() if code != "XML"}
CHANGING = {f"Y{code[1:]}": replace(station, code=f"Y{code[1:]}") for code, station in STEADY.items()}


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    files = tmp_path_factory.mktemp("files")
    for stations, trend in [(STEADY, 0), (CHANGING, PLANTED_TREND)]:
        for station in stations.values():
            options = {"file_format": "pangaea_tab", "step_minutes": 5, "trend_per_decade": trend}
            write_radiation(files, station, "2011-01-01", "2019-12-31", **options)
    built = build(tmp_path_factory.mktemp("home"), files, select="+climate_trends")
    shutil.rmtree(files)
    return built


def fraction_trends(warehouse, stations):
    query = "from marts.climate_trends where station_code in ? and quantity like 'cloud_fraction%'"
    trends = warehouse.frame(query, list(stations))
    print(trends.iloc[:, :8].round(3).to_string())
    assert trends.slope_per_decade.count() == 12
    return trends


@pytest.mark.parametrize("code", STEADY)
@pytest.mark.parametrize("quantity", ["cloud_fraction_sw", "cloud_fraction_lw"])
def test_the_cloud_history_is_recovered(warehouse, code, quantity):
    hours = warehouse.frame(
        """select start_utc, mean from marts.climate_means
        where station_code = ? and quantity = ? and period = 'hour' and n_minutes = 60""",
        code,
        quantity,
    )
    samples = [true_cover(code, hours.start_utc + pd.Timedelta(minutes=minute)) for minute in range(5, 60, 10)]
    truth = np.mean(samples, axis=0)
    error, correlation = hours["mean"] - truth, np.corrcoef(hours["mean"], truth)[0, 1]
    print(f"{code} {quantity}: bias {error.mean():.3f}, error {error.abs().mean():.3f}, r {correlation:.3f}")
    assert error.abs().mean() < 0.125  # one okta
    assert correlation > 0.9


def test_a_planted_trend_is_recovered(warehouse):
    trends = fraction_trends(warehouse, CHANGING)
    assert trends.slope_per_decade.mean() == pytest.approx(PLANTED_TREND, abs=0.05)
    assert ((trends.slope_low_per_decade < PLANTED_TREND) & (trends.slope_high_per_decade > PLANTED_TREND)).sum() >= 10
    assert trends.is_significant.sum() >= 10


def test_no_trend_is_found_where_none_was_planted(warehouse):
    trends = fraction_trends(warehouse, STEADY)
    assert trends.slope_per_decade.mean() == pytest.approx(0, abs=0.05)
    # At the 5% level, one station in six may show a trend by chance.
    assert trends.query("is_significant").station_code.nunique() <= 1
