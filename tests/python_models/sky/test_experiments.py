import json

import numpy as np
import pytest
from sklearn.metrics import balanced_accuracy_score

from skyhouse.python_models.sky import own_model
from skyhouse.python_models.sky.experiments import Experiments, Options
from skyhouse.python_models.sky.station import Station
from skyhouse.warehouse.model_store import ModelStore

PLAN = {"station_code": "XML", "protocol": "held_out_days", "pool_stations": ["XPO"], "peer_stations": ["XPO"]}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """The fits of an experiment at XML. XPO is its one peer."""
    store = ModelStore(tmp_path_factory.mktemp("models"))

    def run(experiment, own, peer=None, store=store, **plan):
        options = Options(seed=0, training_minutes=1500, study_training_minutes=300, study_inner_folds="days")
        return list(Experiments({"XML": own, "XPO": peer}.get, store.train, options).run(experiment, PLAN | plan)[1])

    return run


def score(columns, fits):
    minutes, classes = np.concatenate([fit.trial.minutes for fit in fits]), np.concatenate([f.classes for f in fits])
    is_scored = columns["has_shortwave_label"][minutes]
    return balanced_accuracy_score(columns["label"][minutes][is_scored], classes[is_scored])


def changed(columns, minutes, **values):
    result = {name: column.copy() for name, column in columns.items()}
    for name, value in values.items():
        result[name][minutes] = value
    return result


def test_every_minute_is_predicted_once_and_the_night_is_as_good_as_the_day(run, columns):
    fits = run("own", columns)
    assert sorted(np.concatenate([fit.trial.minutes for fit in fits])) == list(range(30 * 1440))
    by_night = columns | {"has_shortwave_label": columns["solar_zenith_deg"] > 90}
    assert score(columns, fits) > 0.7
    assert score(by_night, fits) > score(columns, fits) - 0.1


def test_shuffled_labels_score_a_third(run, columns):
    shuffled = columns | {"label": np.random.default_rng(0).permutation(columns["label"])}
    assert score(shuffled, run("own", shuffled)) == pytest.approx(1 / 3, abs=0.02)


def test_held_out_labels_reach_no_choice_of_features_no_training_and_no_calibration(run, columns, tmp_path):
    first, second, *_ = run("own", columns)
    spoilt = changed(columns, first.trial.minutes, label=0, has_shortwave_label=True)
    retrained = run("own", spoilt, store=ModelStore(tmp_path))
    assert (retrained[0].model_key, retrained[0].card) == (first.model_key, first.card)
    np.testing.assert_array_equal(retrained[0].probabilities, first.probabilities)
    assert retrained[1].model_key != second.model_key


def test_features_that_mislead_on_inner_folds_are_dropped(columns):
    sample = own_model.Sample.of(Station.of("XML", columns), np.array([True]), most=1500)
    names, rows = [name for group in sample.feature_groups.values() for name in group], sample.rows
    weather = np.isin(names, sample.feature_groups["weather"])

    def kept_weather(values):
        rows.inputs[:, weather] = values[:, None]
        return set(json.loads(own_model.train((sample, 0))["model.json"])["features"]) & set(np.array(names)[weather])

    assert len(kept_weather(rows.labels)) == 4
    assert not kept_weather(np.where(rows.inner_folds, rows.labels, 2 - rows.labels))


def test_a_pools_inner_folds_hold_out_whole_stations(columns):
    year_later = columns | {"time_utc": columns["time_utc"] + np.timedelta64(366, "D")}
    samples = [own_model.Sample.of(Station.of("", each), np.array([True]), 1500) for each in (columns, year_later)]
    rows = own_model.Sample.pooled(samples, 1500).rows
    np.testing.assert_array_equal(rows.inner_folds, rows.times > np.datetime64("2020"))
    assert set(own_model.Sample.pooled(samples[:1], 1500).rows.inner_folds) == {0, 1}


def test_longwave_labels_and_the_sun_do_not_reach_skyhouse(run, columns):
    spoilt = changed(columns, ~columns["has_shortwave_label"], label=1) | {"solar_zenith_deg": columns["label"] * 1.0}
    assert [fit.model_key for fit in run("own", spoilt)] == [fit.model_key for fit in run("own", columns)]


def test_held_out_rows_reach_neither_the_studys_scaler_nor_its_search(run, columns):
    before = run("study", columns)[:3]
    after = run("study", changed(columns, before[0].trial.minutes, label=0, lwd_w_m2=600.0))[:3]
    assert [(fit.card, fit.grid_scores) for fit in after] == [(fit.card, fit.grid_scores) for fit in before]
    assert after[0].is_extrapolated.all()


def test_a_pooled_model_copes_without_humidity_and_flags_unseen_cold(run, columns):
    missing = np.full(len(columns["label"]), np.nan)
    bare = columns | {"relative_humidity_pct": missing, "lwu_w_m2": missing, "pressure_hpa": missing}
    [fit] = run("pooled", bare, peer=columns, protocol=None)
    assert score(columns, [fit]) > 0.7
    assert fit.is_extrapolated[columns["has_shortwave_label"]].mean() < 0.5
    [fit] = run("pooled", columns | {"air_temperature_k": columns["air_temperature_k"] - 40}, peer=columns)
    assert fit.is_extrapolated.all()


@pytest.mark.parametrize("step", [5, 10])
def test_a_slow_thermometer_costs_no_minute_its_prediction(run, columns, step):
    is_between = np.arange(len(columns["label"])) % step > 0
    slow = changed(columns, is_between, air_temperature_k=np.nan, relative_humidity_pct=np.nan)
    thinned = {name: column[::step] for name, column in columns.items()}
    [fit], [at_readings] = (run("pooled", own, peer=columns, protocol=None) for own in (slow, thinned))
    np.testing.assert_array_equal(fit.classes, np.repeat(at_readings.classes, step))
    np.testing.assert_array_equal(fit.is_extrapolated, np.repeat(at_readings.is_extrapolated, step))
    assert score(columns, run("own", slow)) > 0.6


def test_minutes_without_any_recent_temperature_are_left_out(columns):
    station = Station.of("XML", changed(columns, np.r_[:3, 2000:2100, 3000:6000], air_temperature_k=np.nan))
    # The third day is mostly without temperature, so its last reading stands for ten minutes.
    kept = np.r_[3:2000, 2100:3009, 6000 : len(columns["label"])]
    np.testing.assert_array_equal(station.measured.time_utc, columns["time_utc"][kept])
    assert station.has_study_inputs.sum() == len(kept) - 9


def test_a_year_of_one_minute_is_predicted_and_not_scored(run, columns):
    times = columns["time_utc"].copy()
    times[15 * 1440 :] += np.timedelta64(366, "D")
    times[-1] += np.timedelta64(366, "D")
    years = changed(columns, -1, has_shortwave_label=True) | {"time_utc": times}
    fits = run("own", years, protocol="leave_one_year_out")
    assert [len(fit.classes) for fit in fits] == [15 * 1440, 15 * 1440 - 1, 1]
    assert [fit.confusion(Station.of("XML", years)) is None for fit in fits] == [False, False, True]


def test_predicting_in_batches_changes_nothing(run, columns, monkeypatch):
    [whole] = run("pooled", columns, peer=columns)
    monkeypatch.setattr(own_model, "BATCH_STEPS", 700)
    [batched] = run("pooled", columns, peer=columns)
    np.testing.assert_allclose(batched.probabilities, whole.probabilities, atol=1e-9)
    np.testing.assert_array_equal(batched.is_extrapolated, whole.is_extrapolated)


def test_the_study_leaves_out_a_station_with_humidity_on_one_day_and_a_few_stray_minutes(run, columns):
    is_dry = np.ones(len(columns["label"]), dtype=bool)
    is_dry[:290] = is_dry[::4320] = False
    assert run("study", changed(columns, is_dry, relative_humidity_pct=np.nan)) == []


def test_the_study_leaves_out_a_station_without_humidity(run, columns):
    assert run("study", changed(columns, slice(None), relative_humidity_pct=np.nan)) == []


def test_relative_normalisation_takes_out_a_shift_in_climate(run, columns):
    colder = columns | {name: columns[name] - 60 for name in ("lwd_w_m2", "air_temperature_k")}
    fits = [fit for fit in run("study_transfer", colder, peer=columns) if fit.trial.protocol == "cross_station"]
    scores = {fit.normalization: score(columns, [fit]) for fit in fits if fit.model == "paper_xgboost"}
    assert scores["relative"] > scores["absolute"] + 0.15
