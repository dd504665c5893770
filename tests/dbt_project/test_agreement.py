"""Collocation and its statistics on made-up sites, against pandas, scipy and scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import cohen_kappa_score

from tests.homes import build, load
from tests.observer_files import AMOUNT, gf1, isd_record

MODELS = "+lidar_observer_agreement +lidar_observer_situations +cloud_amount_thresholds +int_observers_notices"
CELLS = ["n_neither", "n_observer_only", "n_lidar_only", "n_both"]
SETTINGS = "".join(
    f"[sites.{code}]\nlatitude = 56\nlongitude = 85\nelevation_m = 100\n" for code in ("mixed", "agreed", "apart")
)


def made_up_site():
    """150 days, each with its own weather and with an observer who is right on some days and guesses on others."""
    generator = np.random.default_rng(3)
    day = np.repeat(np.arange(150), 8)
    times = 1_600_041_600 + day * 2 * 86_400 + np.tile(np.arange(8), 150) * 10_800
    cloudy = (generator.random(150) < 0.45)[day]
    seen = np.where((generator.random(150) < 0.6)[day], cloudy, generator.random(day.size) < 0.6)
    amounts = np.where(seen & ~cloudy, generator.integers(1, 6, day.size), generator.integers(0, 11, day.size))
    reports = pd.DataFrame({"timestamp": times, "HLC": seen.astype(int), AMOUNT: amounts})
    starts = times + generator.integers(-5000, 5000, day.size)
    bases = cloudy * generator.integers(5000, 11_000, day.size)
    return reports, pd.DataFrame({"timestamp_started_at": starts, "alt_start": bases, "Cloud": cloudy.astype(int)})


def load_site(home, site, reports, soundings):
    paths = [home.parent / f"{home.name}-{site}-{kind}.csv" for kind in ("reports", "soundings")]
    for frame, path in zip((reports, soundings), paths, strict=True):
        frame.to_csv(path, index=False)
    load(home, *paths, settings=SETTINGS, site=site)


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    home = tmp_path_factory.mktemp("agreement") / "home"
    reports, soundings = made_up_site()
    load_site(home, "mixed", reports, soundings)
    load_site(home, "agreed", reports.assign(HLC=soundings["Cloud"]), soundings[:-1])
    load_site(home, "apart", reports[:8], soundings[-8:])
    automated = home.parent / "automated.isd"
    automated.write_text(
        "".join(
            isd_record(f"20200{month}{day:02}0000", gf1(4 * (day > 1), 0, 1 if (month, day) == (1, 2) else 99))
            for month in (1, 2)
            for day in range(1, 12)
        )
    )
    return build(home, automated, select=MODELS)


@pytest.fixture(scope="module")
def pairs():
    reports, soundings = made_up_site()
    nearest = pd.merge_asof(
        soundings, reports, left_on="timestamp_started_at", right_on="timestamp", direction="nearest"
    )
    separation_s = (nearest["timestamp_started_at"] - nearest["timestamp"]).abs()
    return nearest[separation_s <= np.where(nearest["alt_start"] < 8000, 3720, 1920)]


def cells(pairs):
    return np.bincount(2 * pairs["Cloud"] + pairs["HLC"], minlength=4)


def homogeneity(counts):
    table = np.reshape(counts, (2, 2))
    return stats.chisquare(table.sum(axis=1), table.sum(axis=0))


def agreement(warehouse, site, sample="all"):
    query = "from marts.lidar_observer_agreement where site_code = ? and rule = 'as_described' and sample = ?"
    return warehouse.frame(query, site, sample).iloc[0]


def test_counts_and_rates_equal_an_independent_pairing(warehouse, pairs):
    row = agreement(warehouse, "mixed")
    assert list(row[CELLS]) == list(cells(pairs))
    assert list(agreement(warehouse, "mixed", "filtered")[CELLS]) == list(cells(pairs[~pairs[AMOUNT].between(1, 3)]))
    assert row["kappa"] == pytest.approx(cohen_kappa_score(pairs["Cloud"], pairs["HLC"]))
    assert [row["false_alarm_rate"], row["hit_rate"]] == pytest.approx(list(pairs.groupby("Cloud")["HLC"].mean()))
    assert row["false_alarm_ratio"] == pytest.approx(1 - pairs.query("HLC == 1")["Cloud"].mean())


def test_statistics_equal_scipys_in_every_stratum(warehouse):
    strata = warehouse.frame(
        "from marts.lidar_observer_agreement_splits where site_code = 'mixed' and split != 'base_height'"
    )
    assert len(strata) == 2 * 2 * (1 + 2 + 4)
    for _, row in strata.iterrows():
        table = row[CELLS].to_numpy(int).reshape(2, 2)
        odds = stats.contingency.odds_ratio(table, kind="sample")
        expected = {
            "independence": stats.chi2_contingency(table, correction=False)[:2],
            "homogeneity": homogeneity(table),
            "mcnemar": stats.chisquare([table[0, 1], table[1, 0]]),
        }
        for test, result in expected.items():
            assert [row[f"chi2_{test}"], row[f"p_{test}"]] == pytest.approx(list(result), rel=1e-11, abs=0)
        found = row[["odds_ratio", "odds_ratio_low", "odds_ratio_high"]]
        assert list(found) == pytest.approx([odds.statistic, *odds.confidence_interval()], rel=1e-11)


def test_intervals_match_a_bootstrap_of_whole_days(warehouse, pairs):
    days = np.array([cells(day) for _, day in pairs.groupby(pairs["timestamp"] // 86_400)])
    resamples = days[np.random.default_rng(0).integers(len(days), size=(5000, len(days)))].sum(axis=1)
    low, high = np.quantile(resamples[:, 1] / resamples[:, :2].sum(axis=1), [0.025, 0.975])
    row = agreement(warehouse, "mixed")
    found = [row["false_alarm_rate_resampled_low"], row["false_alarm_rate_resampled_high"]]
    assert found == pytest.approx([low, high], abs=0.06 * (high - low))
    assert row["odds_ratio_resampled_low"] < row["odds_ratio_low"]


def test_intervals_follow_their_own_sites_pairs_alone(warehouse, tmp_path):
    home, models = tmp_path / "home", "+lidar_observer_agreement_splits"
    reports, soundings = made_up_site()
    load_site(home, "mixed", reports[::-1], soundings[:600:-1])
    load_site(home, "apart", reports[:8], soundings[-8:])
    build(home, select=models).execute("update marts.lidar_observer_agreement_splits set n_days = -1")
    load_site(home, "mixed", reports[::-1], soundings[::-1])
    grown = build(home, select=models)
    query = "from marts.lidar_observer_agreement_splits where site_code = 'mixed' order by all"
    assert grown.rows(query) == warehouse.rows(query)
    kept = "select distinct site_code from marts.lidar_observer_agreement_splits where n_days = -1"
    assert grown.rows(kept) == [("apart",)]


def test_a_clear_sky_is_absent_only_until_the_station_is_automated(warehouse):
    clear = "from marts.cloud_observations where site_code = '99001' and total_cloud_okta = 0 order by time_utc"
    assert warehouse.rows(f"select high_cloud {clear}") == [("absent",), ("unobservable",)]
    assert "automatic" in warehouse.value("select message from intermediate.int_observers_notices")


def test_the_largest_homogeneous_sample_is_chosen(warehouse, pairs):
    samples = {(a, b): cells(pairs[(pairs[AMOUNT] <= a) | (pairs[AMOUNT] >= b)]) for b in range(11) for a in range(b)}
    sizes = {key: counts.sum() for key, counts in samples.items() if homogeneity(counts).pvalue > 0.01}
    found = warehouse.rows(
        "select clear_max_tenths, cloudy_min_tenths, n_pairs, is_chosen from marts.cloud_amount_thresholds "
        "where site_code = 'mixed' and rule = 'as_described'"
    )
    assert {row[:2]: row[2] for row in found} == {key: counts.sum() for key, counts in samples.items()}
    assert [row[:2] for row in found if row[3]] == [max(sizes, key=sizes.get)]
    assert max(sizes.values()) < len(pairs)


def test_an_empty_cell_gives_no_odds_ratio(warehouse):
    row = agreement(warehouse, "agreed")
    assert row["kappa"] == 1
    assert row.filter(regex="odds_ratio|mcnemar").isna().all()


def test_a_site_without_pairs_has_zero_counts_and_no_statistics(warehouse):
    row = agreement(warehouse, "apart").drop(["site_code", "rule", "sample"])
    counts = row.filter(regex="^n_")
    assert (counts == 0).all()
    assert row.drop(counts.index).isna().all()
