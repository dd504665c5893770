import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from skyhouse.python_models.learning.choosing import Candidates, choose
from skyhouse.python_models.learning.classifier import Recipe, TrainingSet
from skyhouse.python_models.learning.folds import interleaved_folds

NOISE = tuple(f"noise_{number}" for number in range(40))
GROUPS = {"noise": NOISE, "signal": ("signal",)}


def cases(n_classes=3, count=480, seed=0):
    """Only `signal` bears on the label. The feature `idle` is in no group."""
    rng = np.random.default_rng(seed)
    inputs = rng.normal(size=(count, 2 + len(NOISE)))
    labels = np.digitize(2 * inputs[:, 0] + rng.logistic(size=count), [-1, 1.5][: n_classes - 1])
    times = np.datetime64("2020-01-01T00") + np.arange(count)
    folds = interleaved_folds(times, 2)
    return TrainingSet(("signal", "idle", *NOISE), inputs, labels, times, folds, Recipe(linear_penalty=1.0))


def chosen(training, groups=GROUPS, penalties=(), **options):
    return choose(training, Candidates(groups, penalties, **options), training.calibration_folds)


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize("row_stride", [1, 3])
def test_a_group_of_noise_goes_and_the_rest_stays(n_classes, row_stride):
    training = cases(n_classes)
    result = chosen(training, standard_errors=2, row_stride=row_stride)
    assert result.features == ("signal", "idle")
    np.testing.assert_array_equal(result.inputs, training.inputs[:, :2])


def test_the_more_standard_errors_are_asked_the_less_often_an_idle_feature_goes():
    groups = {"noise": NOISE, "idle": ("idle",)}

    def times_dropped(standard_errors):
        choices = (chosen(cases(seed=seed), groups, standard_errors=standard_errors) for seed in range(20))
        return sum("idle" not in choice.features for choice in choices)

    assert 0 == times_dropped(10) < times_dropped(2) < times_dropped(0)


@pytest.mark.parametrize("n_classes", [2, 3])
def test_the_penalty_is_the_one_that_scikit_learns_search_finds(n_classes):
    training, penalties = cases(n_classes), np.array([0.1, 1, 10, 100, 1000])
    search = GridSearchCV(
        make_pipeline(StandardScaler(), LogisticRegression()),
        {"logisticregression__C": 1 / penalties},
        scoring="neg_log_loss",
        cv=PredefinedSplit(training.calibration_folds),
    ).fit(training.inputs, training.labels)
    assert chosen(training, {}, tuple(penalties)).recipe.linear_penalty == penalties[search.best_index_] != 1


def test_folds_too_small_to_judge_drop_only_what_was_never_measured():
    training = cases(count=12)
    training.inputs[:, 1] = np.nan
    result = chosen(training, penalties=(0.1, 1.0, 10.0))
    assert (result.features, result.recipe) == (("signal", *NOISE), training.recipe)
