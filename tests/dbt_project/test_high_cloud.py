"""High-cloud prediction from files to scores, on a simulated site and on Moscow's real data."""

import re
import shutil

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from skyhouse.python_models.high_cloud import study
from skyhouse.python_models.learning.classifier import Classifier
from skyhouse.warehouse.home import Home
from skyhouse.warehouse.model_store import ModelStore
from skyhouse.warehouse.sample.high_cloud import SITE_TOML, site_sky, write_high_cloud_site
from tests import profile_files as files
from tests.homes import MOSCOW, Warehouse, build

MODELS = "+path:models/marts/high_cloud +int_high_cloud_notices"
DAYS = 200
# One report at the simulated site that lacks the mark, and so counts as measured.
MEASURED_REPORTS = "Синоптический индекс станции,timestamp,Общее количество облачности,HLC\n1,1262304000,0,1\n"


AWKWARD_SITES = """
[sites.rivals]
latitude = 10
longitude = 10
elevation_m = 0
sounding_station = "33333"

[sites.brief]
latitude = -30
longitude = 30
elevation_m = 0
observer_station = "44444"
"""


def write_awkward_sites(folder):
    """`rivals` has several sources for one time, and `brief` has all its reports within two days."""
    (folder / "rivals.html").write_bytes(
        files.WYOMING.replace(b"11111", b"33333").replace(
            b"  250.0  10370  -55.1       ", b"  180.0  12500  -55.1  -60.0"
        )
    )
    grids = [
        files.era5("2021-03-05 00:00", [10], [10]).sel(pressure_level=slice(1000, 300)),
        files.era5("2021-03-05 12:00", [10], [10]),
        files.era5("2021-03-06 00:00", [15, -5], [15, -5]),
    ]
    hours = pd.date_range("2020-01-01", periods=96, freq="30min")
    grids.append(files.era5(hours[0], [-30], [30]).reindex(valid_time=hours, method="nearest"))
    for number, grid in enumerate(grids):
        (folder / f"{number}.nc").write_bytes(files.netcdf(grid))
    rows = [f"44444,{hour.timestamp():.0f},{hour.hour % 2 * 8},{hour.hour % 2}\n" for hour in hours]
    (folder / "brief.csv").write_text(MEASURED_REPORTS.splitlines(keepends=True)[0] + "".join(rows), encoding="utf-8")


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    folder = tmp_path_factory.mktemp("high_cloud")
    write_high_cloud_site(folder / "in", DAYS, soundings=150)
    (folder / "in/measured.csv").write_text(MEASURED_REPORTS, encoding="utf-8")
    (folder / "in/lone_sonde.html").write_bytes(files.WYOMING)
    write_awkward_sites(folder / "in")
    return build(folder / "home", folder / "in", select=MODELS, settings=SITE_TOML + AWKWARD_SITES, train=True)


def summary(warehouse, protocol="blocked", truth="observer"):
    query = "from marts.high_cloud_score_summaries where protocol = ? and truth = ?"
    return warehouse.frame(query, protocol, truth).set_index(["model", "sample"])


def planted_score(days):
    """The ROC AUC that the planted probability itself reaches against the simulated observer."""
    _, sky = site_sky(days)
    return metrics.roc_auc_score(sky.is_seen[~sky.is_hidden], sky.high_cloud_probability[~sky.is_hidden])


def test_the_planted_relation_is_recovered_for_every_profile_also_under_a_hidden_sky(warehouse):
    _, sky = site_sky(DAYS)
    ours = warehouse.frame("from marts.high_cloud_predictions where model = 'skyhouse' order by time_utc")
    assert len(ours) == DAYS * 8
    assert np.corrcoef(ours.probability[sky.is_hidden], sky.high_cloud_probability[sky.is_hidden])[0, 1] > 0.9
    scores = summary(warehouse).loc["skyhouse", "all"]
    assert scores.roc_auc == pytest.approx(planted_score(DAYS), abs=0.04)
    assert scores.is_simulated
    assert scores.gain_low > 0.1
    assert summary(warehouse, truth="lidar").roc_auc_low["skyhouse", "all"] > 0.7


def test_probabilities_are_calibrated(warehouse):
    query = "from marts.high_cloud_calibration where (model, sample, truth) = ('skyhouse', 'all', 'observer')"
    bins = warehouse.frame(query)
    assert np.average(abs(bins.mean_probability - bins.observed_share), weights=bins.n_cases) < 0.05


@pytest.mark.parametrize(("sample", "column"), [("all", "probability"), ("filtered", "filtered_probability")])
def test_scores_equal_scikit_learns_on_the_stored_predictions(warehouse, sample, column):
    cases = warehouse.frame("""
        from marts.high_cloud_predictions join marts.high_cloud_cases using (site_code, time_utc)
        where high_cloud in ('present', 'absent')
    """)
    if sample == "filtered":
        cases = cases[
            np.where(cases.high_cloud == "present", cases.total_cloud_tenths >= 4, cases.total_cloud_tenths == 0)
        ]
    query = "from marts.high_cloud_model_scores where sample = ? and truth = 'observer' order by all"
    stored = warehouse.frame(query, sample).set_index(["model", "fold"])
    assert len(stored) == 2 * 5 * 2
    for key, fold in cases.groupby(["model", "fold"]):
        truth = fold.high_cloud == "present"
        by_class = metrics.precision_recall_fscore_support(truth, fold[column] >= 0.5, zero_division=np.nan)
        np.testing.assert_allclose(stored.loc[key, ["precision", "recall", "f1", "n_cases"]].T, by_class)
        np.testing.assert_allclose(stored.roc_auc[key], metrics.roc_auc_score(truth, fold[column]))


def test_the_interval_agrees_with_resampling_weeks_and_the_curve_with_its_area(warehouse):
    chosen = "where (model, sample, truth) = ('skyhouse', 'all', 'observer')"
    cases = warehouse.frame(f"from marts.high_cloud_outcomes {chosen} order by time_utc")
    week, _ = pd.factorize(cases.time_utc.dt.to_period("W"))
    rng, areas = np.random.default_rng(0), []
    for _ in range(200):
        weights = np.bincount(rng.integers(0, week.max() + 1, week.max() + 1), minlength=week.max() + 1)[week]
        areas.append(metrics.roc_auc_score(cases.true_class, cases.probability, sample_weight=weights))
    scores = summary(warehouse).loc["skyhouse", "all"]
    assert scores.roc_auc_high - scores.roc_auc_low == pytest.approx(2 * 1.96 * np.std(areas), rel=0.35)
    curve = warehouse.frame(f"from marts.high_cloud_roc_curves {chosen} order by threshold desc")
    area = np.trapezoid([0, *curve.true_positive_rate], [0, *curve.false_positive_rate])
    assert area == pytest.approx(metrics.roc_auc_score(cases.true_class, cases.probability), abs=0.002)


def test_a_sounding_is_paired_with_the_nearest_profile(warehouse):
    lidar = warehouse.frame("from marts.high_cloud_outcomes where truth = 'lidar'")
    assert (lidar.seen_at_utc.dt.round("3h") == lidar.time_utc).all()
    assert (lidar.seen_at_utc < lidar.time_utc).any()


def test_a_saved_model_gives_the_stored_predictions(warehouse):
    rows = warehouse.frame("""
        from marts.high_cloud_predictions join intermediate.int_high_cloud_features using (site_code, time_utc)
        where model = 'skyhouse' and fold = 2
    """)
    saved = Classifier.from_files(ModelStore(warehouse.home.models).load(rows.model_key[0]))
    inputs = rows[saved.card["features"]].to_numpy(float, na_value=np.nan)
    np.testing.assert_allclose(saved.probabilities(inputs)[:, 1], rows.probability)


def test_the_fullest_nearby_profile_stands_for_its_time(warehouse):
    query = "select strftime(time_utc, '%d %H'), source from marts.high_cloud_cases where site_code = 'rivals'"
    assert dict(warehouse.rows(query)) == {"05 00": "radiosonde", "05 03": "era5", "05 12": "era5", "05 15": "era5"}
    assert warehouse.value("select count(*) from marts.profile_summaries where source = 'era5_distant'") == 2


@pytest.mark.slow
def test_scores_are_worked_out_again_only_if_what_they_rest_on_changed(warehouse, tmp_path):
    shutil.copy(warehouse.home.database, tmp_path)
    copy, ranks = Warehouse(Home.at(tmp_path)), "intermediate.int_high_cloud_ranks"
    options = {"select": "int_high_cloud_scored_sites high_cloud_outcomes int_high_cloud_ranks", "settings": SITE_TOML}
    copy.execute(f"update {ranks} set roc_auc = -1")
    assert build(tmp_path, **options).value(f"select max(roc_auc) from {ranks}") == -1
    copy.execute("delete from intermediate.int_high_cloud_truths where truth = 'lidar'")
    rebuilt = build(tmp_path, **options)
    assert rebuilt.rows(f"select distinct truth, roc_auc >= 0 from {ranks} where site_code = 'simulated_site'") == [
        ("observer", True)
    ]


def test_what_is_left_out_is_said(warehouse):
    notices = dict(warehouse.rows("select site_code, message from intermediate.int_high_cloud_notices"))
    assert notices["11111"].startswith("No high-cloud model: it needs 25")
    assert notices["brief"].startswith("96 profiles have no high-cloud prediction")
    assert "both simulated and measured" in notices["simulated_site"]
    assert warehouse.rows("select high_cloud from marts.high_cloud_cases where time_utc = '2010-01-01'") == [(None,)]


@pytest.mark.slow
def test_the_study_runs_in_full_and_goes_stale_when_its_reports_change(tmp_path):
    write_high_cloud_site(tmp_path / "in", 400, soundings=400)
    options = {"select": MODELS, "settings": SITE_TOML, "train": True}
    warehouse = build(tmp_path / "home", tmp_path / "in", study=True, **options)
    n_paper_models = 5 + len(study.installed_extras().keys() - {"umap"})
    repeats = summary(warehouse, "repeated")
    assert repeats.n_folds.tolist() == [50] * (n_paper_models + 1)
    for scores in (repeats, summary(warehouse, "chronological"), summary(warehouse), summary(warehouse, truth="lidar")):
        assert (scores.drop(index="calendar").xs("filtered", level="sample").gain > 0.1).sum() >= n_paper_models
    n_projected = warehouse.value("select count(*) from marts.high_cloud_projection")
    assert (n_projected > 1000) == ("umap" in study.installed_extras())

    write_high_cloud_site(tmp_path / "in", 400, soundings=400, shuffles_reports=True)
    scores = summary(build(tmp_path / "home", tmp_path / "in", **options))
    assert scores.roc_auc["skyhouse"].tolist() == pytest.approx([0.5, 0.5], abs=0.05)
    assert scores.is_stale.tolist() == [model.startswith("paper_") for model, _ in scores.index]

    warehouse.execute("delete from intermediate.int_high_cloud_fits where model in ('paper_catboost', 'umap')")
    build(tmp_path / "home", select="int_high_cloud_notices")
    notice = warehouse.value("select message from intermediate.int_high_cloud_notices")
    assert re.match(r'The high-cloud study ran without CatBoost and .*UMAP. Run `pip install ".\[study]"`', notice)


@pytest.mark.slow
def test_moscow(real_data, tmp_path):
    paths = real_data / "high_cloud/wyoming", real_data / "high_cloud/rp5/moscow_27612"
    scores = summary(build(tmp_path, *paths, select=MODELS, settings=MOSCOW, train=True)).loc["skyhouse"]
    assert scores.roc_auc["filtered"] > 0.91
    assert scores.roc_auc["all"] > 0.78
    assert (scores.gain_low > 0).all()
