import numpy as np
import pytest
from sklearn.metrics import balanced_accuracy_score

from skyhouse.python_models.sky.experiments import Experiments, Options
from skyhouse.warehouse.model_store import ModelStore

PLAN = {"station_code": "XML", "protocol": "held_out_days", "pool_stations": ["XPO"], "peer_stations": ["XPO"]}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """The fits of an experiment at XML. XPO is its one peer."""
    store = ModelStore(tmp_path_factory.mktemp("models"))

    def run(experiment, own, peer=None, inner_folds="days", store=store):
        options = Options(seed=0, training_minutes=1500, study_training_minutes=300, study_inner_folds=inner_folds)
        return list(Experiments({"XML": own, "XPO": peer}.get, store.train, options).run(experiment, PLAN)[1])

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


def test_held_out_labels_reach_neither_training_nor_calibration(run, columns, tmp_path):
    first, second, *_ = run("own", columns)
    spoilt = changed(columns, first.trial.minutes, label=0, has_shortwave_label=True)
    retrained = run("own", spoilt, store=ModelStore(tmp_path))
    assert retrained[0].model_key == first.model_key
    np.testing.assert_array_equal(retrained[0].probabilities, first.probabilities)
    assert retrained[1].model_key != second.model_key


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
    [fit] = run("pooled", bare, peer=columns)
    assert score(columns, [fit]) > 0.7
    assert fit.is_extrapolated[columns["has_shortwave_label"]].mean() < 0.5
    [fit] = run("pooled", columns | {"air_temperature_k": columns["air_temperature_k"] - 40}, peer=columns)
    assert fit.is_extrapolated.all()


def test_the_study_leaves_out_a_station_without_humidity(run, columns):
    assert run("study", changed(columns, slice(None), relative_humidity_pct=np.nan)) == []


def test_relative_normalisation_takes_out_a_shift_in_climate(run, columns):
    colder = columns | {name: columns[name] - 60 for name in ("lwd_w_m2", "air_temperature_k")}
    fits = [fit for fit in run("study_transfer", colder, peer=columns) if fit.trial.protocol == "cross_station"]
    scores = {fit.normalization: score(columns, [fit]) for fit in fits if fit.model == "paper_xgboost"}
    assert scores["relative"] > scores["absolute"] + 0.15
