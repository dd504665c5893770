import json

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale

from skyhouse.python_models.learning.classifier import Classifier, Recipe, TrainingSet, train_classifier
from skyhouse.python_models.learning.folds import consecutive_folds, interleaved_folds
from skyhouse.python_models.learning.logistic import fit_logistic

# Deep enough to overfit, so that calibration has work to do.
TREES = {"tree_rounds": 20, "tree_parameters": {"max_depth": 5, "eta": 0.5}}


def hours(count):
    return np.datetime64("2020-01-01T00") + np.arange(count)


def cases(n_classes, count=3000, seed=0):
    rng = np.random.default_rng(seed)
    inputs = rng.normal(size=(count, 3))
    labels = np.digitize(2 * inputs[:, 0] + rng.logistic(size=count), [-1, 1.5][: n_classes - 1])
    return inputs, labels


def trained(inputs, labels, **recipe):
    times = hours(len(labels))
    folds = interleaved_folds(times, 3, block_days=5)
    return train_classifier(TrainingSet(("a", "b", "c"), inputs, labels, times, folds, Recipe(**recipe)))


def test_folds_keep_days_whole():
    assert consecutive_folds(hours(240), 5).tolist() == np.repeat(range(5), 48).tolist()
    assert interleaved_folds(hours(192), 2, block_days=2).tolist() == np.repeat([0, 1, 0, 1], 48).tolist()
    assert interleaved_folds(hours(72), 3, block_days=5).tolist() == np.repeat([0, 1, 2], 24).tolist()


@pytest.mark.parametrize("n_classes", [2, 3])
def test_logistic_gives_scikit_learns_probabilities(n_classes):
    inputs, labels = cases(n_classes)
    expected = LogisticRegression(tol=1e-8).fit(scale(inputs), labels).predict_proba(scale(inputs))
    np.testing.assert_allclose(fit_logistic(inputs, labels).probabilities(inputs), expected, atol=2e-3)


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize(
    "recipe", [TREES, {"linear_penalty": 1}, TREES | {"linear_penalty": 1, "balance_classes": True}]
)
def test_probabilities_match_frequencies_on_new_cases(n_classes, recipe):
    model = Classifier.from_files(trained(*cases(n_classes), **recipe))
    inputs, labels = cases(n_classes, 20_000, seed=1)
    probability = model.probabilities(inputs)[:, 0]
    for low in (0, 0.25, 0.5, 0.75):
        band = (probability >= low) & (probability < low + 0.25)
        assert (labels[band] == 0).mean() == pytest.approx(probability[band].mean(), abs=0.05)


def test_saved_form_is_repeatable_and_describes_the_training():
    inputs, labels = cases(2, 240)
    inputs[:, 2] = np.nan
    files = trained(inputs, labels, **TREES, linear_penalty=1)
    assert files == trained(inputs, labels, **TREES, linear_penalty=1)
    assert set(files) == {"model.json", "trees.ubj"}
    card = json.loads(files["model.json"])
    assert (card["features"], card["trained_to_utc"]) == (["a", "b", "c"], "2020-01-10T23:00:00")
    outside = Classifier.from_files(files).outside_training_range(np.array([[0, 9, np.nan], [np.nan, 0, 1]]))
    assert outside.tolist() == [[False, True, False], [False, False, True]]
