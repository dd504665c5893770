"""Simulated stations: XML and XNY can be trained, and XGV has no shortwave instruments and a slow thermometer."""

import shutil

import pandas as pd
import pytest

from skyhouse.warehouse.sample.radiation import write_radiation
from tests.dbt_project.sky_models.recomputing import SKY_MODELS, assert_scores_follow_from_predictions
from tests.homes import build, load

PREDICTIONS = "select sum(hash(station_code, time_utc, sky_condition, probability_clear)) from marts.sky_predictions"
SLOW_THERMOMETER = (
    "update raw.radiation_minutes set air_temperature_c = null where station_code = 'XGV' and minute(time_utc) % 5"
)


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    write_radiation(folder, "XML", "2019-04-01", "2019-04-30", observer_reports=True)
    write_radiation(folder, "XNY", "2019-04-01", "2019-04-30")
    write_radiation(folder, "XGV", "2019-06-01", "2019-06-05")
    return folder


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory, files):
    home = tmp_path_factory.mktemp("home")
    load(home, files).execute(
        "update raw.radiation_minutes set swd_w_m2 = null, dif_w_m2 = null, dni_w_m2 = null where station_code = 'XGV';"
        + SLOW_THERMOMETER
    )
    return build(home, select=SKY_MODELS, train=True)


def test_scores_equal_scikit_learns(warehouse):
    assert_scores_follow_from_predictions(warehouse, n_folds=8)


def test_every_minute_with_lwd_and_temperature_has_one_prediction(warehouse):
    key = "station_code, time_utc"
    minutes = warehouse.frame(
        f"select {key} from marts.sky_minutes where lwd_w_m2 > 0 qualify air_temperature_k > 0 or station_code = 'XGV'"
        " and max(lwd_w_m2 + air_temperature_k) over (partition by station_code, time_utc::date order by time_utc"
        " range interval 9 minute preceding) > 0 order by all"
    )
    pd.testing.assert_frame_equal(warehouse.frame(f"select {key} from marts.sky_predictions order by all"), minutes)
    assert (minutes["station_code"] == "XGV").sum() == pytest.approx(5 * 1440, rel=0.1)


def test_a_station_without_shortwave_gets_the_pooled_model_and_is_told(warehouse):
    assert warehouse.rows("select distinct station_code from marts.sky_predictions where is_pooled") == [("XGV",)]
    assert warehouse.value("select count(*) from marts.sky_model_scores where test_station = 'XGV'") == 0
    [(station, _, message)] = warehouse.rows("from intermediate.int_sky_models_notices")
    assert station == "XGV"
    assert "no minute has a shortwave label" in message
    assert "a model of XML, XNY" in message


def test_a_station_left_out_is_not_among_its_trainers(warehouse):
    query = "select test_station, train_stations from marts.sky_model_fits where train_station = 'pooled' order by all"
    assert warehouse.rows(query) == [("XGV", ["XML", "XNY"]), ("XML", ["XNY"]), ("XNY", ["XML"])]


def test_the_listed_models_are_the_saved_ones(warehouse):
    listed = {key for (key,) in warehouse.rows("select model_key from marts.sky_model_fits")}
    assert listed == {entry.name for entry in warehouse.home.models.iterdir()}
    assert {path.suffix for path in warehouse.home.models.glob("*/*")} == {".json", ".ubj"}


def test_sunset_periods_and_observer_scores_count_the_right_minutes(warehouse):
    shares = "select period, sum(n_minutes) from marts.sky_class_shares where source = 'skyhouse' and station_code = ?"
    counts = dict(warehouse.rows(f"{shares} group by period", "XML"))
    assert [counts["before_sunset"], counts["after_sunset"]] == pytest.approx([30 * 180] * 2, rel=0.05)
    assert counts["day"] + counts["night"] == pytest.approx(30 * 1440, rel=0.05)
    reports = warehouse.value("select sum(n_cases) from marts.sky_observer_scores where source = 'skyhouse'")
    assert reports == pytest.approx(30 * 8, rel=0.05)


@pytest.mark.slow
def test_results_stay_without_training_and_only_changed_stations_turn_stale(warehouse, tmp_path):
    shutil.copytree(warehouse.home.root, tmp_path / "home")
    may = write_radiation(tmp_path / "may", "XNY", "2019-05-01", "2019-05-10")
    kept = build(tmp_path / "home", *may, select=SKY_MODELS)
    assert kept.value(PREDICTIONS) == warehouse.value(PREDICTIONS)
    stale = "select distinct train_station, test_station from marts.sky_model_scores where is_stale order by all"
    assert kept.rows(stale) == [("XNY", "XNY"), ("pooled", "XML"), ("pooled", "XNY")]

    trained = build(tmp_path / "home", select=SKY_MODELS, train=True)
    assert trained.value("select bool_or(is_stale) from marts.sky_predictions") is False
    assert_scores_follow_from_predictions(trained, n_folds=8)
    keys = "select list(model_key order by fold) from marts.sky_model_fits where train_station = 'XML'"
    assert trained.value(keys) == warehouse.value(keys)


def test_labels_that_change_only_their_source_make_results_stale(warehouse, tmp_path):
    shutil.copytree(warehouse.home.root, tmp_path / "home")
    load(tmp_path / "home").execute(
        "update intermediate.int_radflux_minutes set cloud_fraction_lw = cloud_fraction_sw, cloud_fraction_sw = null"
        " where station_code = 'XML' and time_utc in (select time_utc from intermediate.int_sky_inputs"
        " where station_code = 'XML' and has_shortwave_label and air_temperature_k > 0 order by all limit 2)"
    )
    kept = build(tmp_path / "home", select="int_sky_days int_sky_experiments int_sky_predictions")
    stale = "select distinct station_code from marts.sky_predictions where is_stale order by all"
    assert kept.rows(stale) == [("XGV",), ("XML",)]


def test_a_setting_of_the_longwave_label_renews_the_shares_set_beside_it(warehouse, tmp_path):
    shutil.copytree(warehouse.home.root, tmp_path / "home")
    changed = load(tmp_path / "home", settings="[radflux]\nhumidity_fallback = false")
    query = "select fingerprint from intermediate.int_sky_station_runs"
    assert set(changed.rows(query)).isdisjoint(warehouse.rows(query))


@pytest.mark.slow
def test_scrambled_shortwave_changes_the_labels_and_no_input(warehouse, files, tmp_path):
    load(tmp_path, files).execute(
        "update raw.radiation_minutes set swd_w_m2 = hash(time_utc) % 400, dif_w_m2 = hash(time_utc, 1) % 200,"
        " dni_w_m2 = hash(time_utc, 2) % 900, swu_w_m2 = hash(time_utc, 3) % 100;" + SLOW_THERMOMETER
    )
    scrambled = build(tmp_path, select="+int_sky_inputs")
    before, after = (home.frame("from intermediate.int_sky_inputs order by all") for home in (warehouse, scrambled))
    labels = ["label", "has_shortwave_label"]
    pd.testing.assert_frame_equal(before.drop(columns=labels), after.drop(columns=labels))
    assert (before["label"] != after["label"]).sum() > 1000
