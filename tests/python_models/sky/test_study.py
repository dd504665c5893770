import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier

from benchmarks.sky_grids import grid_search_cv
from skyhouse.python_models.sky import study
from skyhouse.python_models.sky.station import Station
from skyhouse.python_models.sky.study_grids import Split, try_candidates
from skyhouse.warehouse.model_store import ModelStore


def sample(columns, shuffled=False):
    return study.Sample.of(Station.of("XML", columns), np.True_, 600, seed=3, shuffled=shuffled)


@pytest.mark.slow
def test_grids_score_and_choose_as_grid_search_cv_does(columns, tmp_path):
    minutes = sample(columns)
    for choice in study.search(minutes, ModelStore(tmp_path).train):
        expected = grid_search_cv(choice.model, minutes)
        scores = np.reshape([row["balanced_accuracy"] for row in choice.grid_scores], (-1, 5)).mean(axis=1)
        np.testing.assert_allclose(scores, expected.cv_results_["mean_test_score"], atol=1e-12)
        assert {name: value or None for name, value in expected.best_params_.items()} == choice.candidate


@pytest.mark.parametrize("depth", [3, None])
@pytest.mark.parametrize("levels", [2, 10, 10_000])
def test_the_forest_is_scikit_learns_also_with_ties_and_constant_features(depth, levels):
    rng = np.random.default_rng(levels)
    inputs = (rng.integers(levels, size=(900, 5)) / levels * [1, 1, 0, 1, 1]).astype(np.float32)
    labels = np.digitize(inputs[:, 0] + rng.normal(0, 0.3, 900), [0.2, 0.7])
    split = Split(inputs[:600], labels[:600], inputs[600:], seed=7)
    [outcome] = try_candidates("paper_random_forest", [{"max_depth": depth, "n_estimators": 10}], split)
    expected = RandomForestClassifier(10, max_depth=depth, random_state=7).fit(split.inputs, split.labels)
    np.testing.assert_array_equal(outcome.classes, expected.predict(split.test_inputs))
    np.testing.assert_allclose(outcome.importances, expected.feature_importances_, atol=1e-9)


@pytest.mark.parametrize("shuffled", [False, True])
def test_inner_folds_keep_days_whole_unless_shuffled(columns, shuffled):
    minutes = sample(columns, shuffled)
    day_and_fold = set(zip(minutes.times.astype("datetime64[D]"), minutes.inner_folds, strict=True))
    assert (len(day_and_fold) > 30) == shuffled
