"""The trend statistics on made-up monthly means, against SciPy and their stated error rates."""

import duckdb
import numpy as np
import pandas as pd
import pytest
from scipy import signal, stats

from tests.homes import build

N_SERIES = 1000
MEMORIES = (0, 0.3, 0.6, 0.8, 0.9)
rng = np.random.default_rng(1)


def monthly_noise(memory, years=9, rng=rng):
    """Unit variance, with `memory` the correlation between one month and the next."""
    noise = signal.lfilter([np.sqrt(1 - memory**2)], [1, -memory], rng.normal(size=(years + 5) * 12))
    return noise[60:].reshape(years, 12)


YEARS = np.arange(12)[:, None]
YEARLY = np.round(rng.normal(size=(12, 1)) + 0.2 * YEARS)  # rounded, to have ties
RISING = monthly_noise(0.5, years=12) + 0.1 * YEARS
# Years by months.
SERIES = {
    "same_all_year": np.where(np.arange(12) % 2, np.nan, YEARLY + np.arange(12) * 8),
    "long_memory": monthly_noise(0.9, years=100),
    "rising": RISING,
    "gappy": np.where(rng.random(RISING.shape) < 0.3, np.nan, RISING),
    "dark_winter": np.where(np.arange(12) < 7, 0, 100 + YEARS),
    "constant": np.ones((9, 12)),
    "short": RISING[:6],
    "short_with_stray_months": np.where((YEARS < 6) | (np.arange(12) < 2), RISING, np.nan),
    **{f"flat_{memory}_{n}": monthly_noise(memory) for memory in MEMORIES for n in range(N_SERIES)},
    **{f"planted_{n}": monthly_noise(0.3) + 0.2 * YEARS[:9] for n in range(N_SERIES)},
}


def trends_of(series, home, settings=None):
    warehouse = build(home, select="+climate_trends", settings=settings)
    means = pd.DataFrame({"station_code": series.keys(), "means": [months.ravel() for months in series.values()]})
    with duckdb.connect(warehouse.home.database) as connection:
        connection.register("made_up", means)
        connection.execute("""
            insert into marts.climate_means by name
            select station_code, 'month' as period, quantity, nullif(unnest(means), 'nan') as mean,
                date '2010-12-01' + to_months(generate_subscripts(means, 1)) as start_utc, year(start_utc) as year
            from made_up, unnest(['lwd_w_m2', 'cloud_fraction']) as quantities (quantity)
        """)
    return build(home, select="climate_trends").frame("from marts.climate_trends").set_index("station_code")


@pytest.fixture(scope="module")
def trends(tmp_path_factory):
    return trends_of(SERIES, tmp_path_factory.mktemp("home"))


def test_months_that_move_as_one_count_as_one_series(trends):
    trend, line = trends.loc["same_all_year"], stats.theilslopes(YEARLY.ravel())
    assert trend.p_value == pytest.approx(stats.kendalltau(YEARS, YEARLY, method="asymptotic").pvalue)
    assert [trend.slope_per_decade, trend.slope_low_per_decade, trend.slope_high_per_decade] == pytest.approx(
        [10 * line.slope, 10 * line.low_slope, 10 * line.high_slope]
    )


@pytest.mark.parametrize("name", ["rising", "gappy"])
def test_slope_and_score_follow_the_published_rank_formulas(trends, name):
    months, n = np.ma.masked_invalid(SERIES[name]), len(YEARS)
    assert trends.slope_per_decade[name] == pytest.approx(10 * stats.mstats.sen_seasonal_slopes(months)[1])

    # Hirsch and Slack (1984): a missing month takes the middle rank.
    later, earlier = np.tril_indices(n, -1)
    signs = np.sign(months[later] - months[earlier]).filled(0)
    middle = (months.count(axis=0) + 1) / 2
    ranks = np.where(months.mask, middle, stats.rankdata(SERIES[name], axis=0, nan_policy="omit"))
    covariances = (signs.T @ signs + 4 * ranks.T @ ranks - 4 * n * np.outer(middle, middle)) / 3
    variance = covariances.sum() * trends.variance_inflation[name]
    assert trends.z_score[name] == pytest.approx(signs.sum() / np.sqrt(variance))


def test_the_variance_grows_as_that_of_a_straight_line_fit(trends):
    months = np.arange(1200)
    weights = months // 12 - 49.5
    terms = np.outer(weights, weights) * 0.9 ** np.abs(months[:, None] - months)
    within_years = terms[months[:, None] // 12 == months // 12]
    assert trends.variance_inflation["long_memory"] == pytest.approx(terms.sum() / within_years.sum(), rel=0.15)


@pytest.mark.parametrize("memory", MEMORIES)
def test_false_alarms_are_rare_despite_autocorrelation(trends, memory):
    assert 0.015 < trends.filter(like=f"flat_{memory}_", axis=0).is_significant.mean() < 0.075


@pytest.mark.slow
@pytest.mark.parametrize(
    ("years", "memories"), [*((years, MEMORIES) for years in (5, 7, 9, 15)), *((30, [memory]) for memory in MEMORIES)]
)
def test_false_alarms_are_rare_in_records_of_any_length(tmp_path, years, memories):
    noise = np.random.default_rng(years)
    series = {f"{memory}_{n}": monthly_noise(memory, years, noise) for memory in memories for n in range(N_SERIES)}
    trends = trends_of(series, tmp_path, "[climatology]\nmin_trend_years = 5")
    rates = trends.is_significant.groupby(lambda name: name.split("_")[0]).mean()
    print(f"{years} years, false alarms by correlation: {rates.to_dict()}")
    assert rates.between(0.005, 0.075).all()


def test_a_planted_trend_is_found_and_lies_in_the_interval(trends):
    planted = trends.filter(like="planted_", axis=0)
    held = ((planted.slope_low_per_decade < 2) & (planted.slope_high_per_decade > 2)).mean()
    print(f"found {planted.is_significant.mean():.1%}, inside the interval {held:.1%}")
    assert planted.slope_per_decade.mean() == pytest.approx(2, abs=0.05)
    assert planted.is_significant.mean() > 0.8
    assert held > 0.94


def test_the_polar_night_does_not_flatten_a_shortwave_trend(trends):
    assert trends.slope_per_decade["dark_winter"] == 10


def test_a_constant_series_has_no_trend(trends):
    assert trends.loc["constant", ["slope_per_decade", "p_value"]].tolist() == [0, 1]


@pytest.mark.parametrize("name", ["short", "short_with_stray_months"])
def test_a_short_record_gets_a_reason_and_no_trend(trends, name):
    assert trends.loc[name, ["slope_per_decade", "slope_low_per_decade", "p_value"]].isna().all()
    assert trends.withheld_reason[name].endswith("this record has 6.")


def test_the_mix_of_shortwave_and_longwave_has_no_trend(trends):
    assert set(trends.quantity) == {"lwd_w_m2"}
