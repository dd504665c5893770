import numpy as np
import pytest

from skyhouse.python_models.high_cloud import splits
from skyhouse.python_models.high_cloud.cases import Cases

TIMES = np.datetime64("2020-01-01T00") + np.arange(8 * 400) * np.timedelta64(3, "h")
DAYS = np.arange(len(TIMES)) // 8


@pytest.fixture(params=range(3))
def cases(request):
    draws = np.random.default_rng(request.param).random((2, len(TIMES)))
    is_observed = (draws[0] < 0.6) & (DAYS >= 10) & (DAYS < 390)
    return Cases(TIMES, {}, is_observed, is_observed & (draws[1] < 0.4), is_observed & (draws[0] < 0.4))


def days_apart(first, second):
    return np.abs(np.unique(DAYS[first])[:, None] - np.unique(DAYS[second])).min()


def test_every_profile_is_answered_once_by_a_model_that_saw_nothing_within_a_day(cases):
    folds = splits.blocked(cases, 5)
    everything = [*folds, splits.final(cases, folds)]
    assert (np.sum([split.is_tested for split in everything], axis=0) == 1).all()
    assert [days_apart(split.is_training, split.is_tested) >= 2 for split in everything] == [True] * 6
    assert [fold.is_tested.sum() / 8 for fold in folds] == pytest.approx([76] * 5, abs=3)


def test_the_studys_split_is_70_15_15_in_time_order(cases):
    tuning, testing = splits.chronological(cases)
    parts = [part & cases.is_filtered for part in (tuning.is_training, tuning.is_tested, testing.is_tested)]
    assert [part.sum() / cases.is_filtered.sum() for part in parts] == pytest.approx([0.7, 0.15, 0.15], abs=0.01)
    assert DAYS[parts[0]].max() < DAYS[parts[1]].min() < DAYS[parts[2]].min()
    assert days_apart(testing.is_training | tuning.is_tested, testing.is_tested) >= 2


def test_each_repeat_tests_every_filtered_case_once_in_new_folds(cases):
    folds = splits.repeated(cases, 10, 5, seed=0)
    assert (np.sum([fold.is_tested for fold in folds], axis=0) == 5 * cases.is_filtered).all()
    assert not any((fold.is_training & fold.is_tested).any() for fold in folds)
    assert len({fold.is_tested.tobytes() for fold in folds}) == 50
