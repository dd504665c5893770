"""The protocols by which cases are divided into training and test."""

import numpy as np

from skyhouse.python_models.arrays import Mask
from skyhouse.python_models.high_cloud.cases import Cases, Split
from skyhouse.python_models.learning.choosing import FEWEST_PER_CLASS
from skyhouse.python_models.learning.folds import consecutive_folds

# Left out beside every test period. Weather persists, and a lidar sounding may lie across midnight from its profile.
_GAP = np.timedelta64(1, "D")
_STUDY_TEST_SHARE = 0.15


def blocked(cases: Cases, n_folds: int) -> list[Split]:
    """Consecutive blocks of days, from the day before the first report to the day after the last."""
    days = cases.times.astype("datetime64[D]")
    observed_days = days[cases.is_observed]
    _, first_cases = np.unique(consecutive_folds(observed_days, n_folds), return_index=True)
    starts = np.r_[observed_days[0] - _GAP, observed_days[first_cases[1:]]]
    ends = np.r_[starts[1:] - 1, observed_days[-1] + _GAP]
    return [
        Split(
            "blocked",
            fold,
            cases.is_observed & ((days < start - _GAP) | (days > end + _GAP)),
            (days >= start) & (days <= end),
        )
        for fold, (start, end) in enumerate(zip(starts, ends, strict=True), 1)
    ]


def final(cases: Cases, folds: list[Split]) -> Split:
    """All reports, for the profiles that lie before or after every fold."""
    return Split("final", 0, cases.is_observed, ~np.any([fold.is_tested for fold in folds], axis=0))


def chronological(cases: Cases) -> tuple[Split, Split]:
    """The study's 70/15/15 of the filtered cases, cut at midnight: the split for tuning, and the one for testing."""
    days = cases.times.astype("datetime64[D]")
    filtered_days = days[cases.is_filtered]
    n_tested = int(_STUDY_TEST_SHARE * len(filtered_days))
    middle_start, test_start = filtered_days[-2 * n_tested], filtered_days[-n_tested]
    is_early = cases.is_observed & (days < middle_start - _GAP)
    is_middle = cases.is_filtered & (days >= middle_start) & (days < test_start - _GAP)
    return Split("tuning", 1, is_early, is_middle), Split("chronological", 1, is_early, days >= test_start)


def repeated(cases: Cases, n_folds: int, n_repeats: int, seed: int) -> list[Split]:
    """The study's shuffled folds. Neighbouring terms fall on both sides, so they show stability and overstate skill."""
    rng, splits = np.random.default_rng(seed), []
    for repeat in range(n_repeats):
        folds = np.full(len(cases.times), -1)
        folds[cases.is_filtered] = rng.permutation(cases.is_filtered.sum()) % n_folds
        splits += [
            Split("repeated", repeat * n_folds + fold + 1, folds != fold, folds == fold).filtered(cases)
            for fold in range(n_folds)
        ]
    return splits


def on_both_samples(cases: Cases, splits: list[Split]) -> list[Split]:
    """Cloudy against clear is another question than present against absent, so each gets a model of its own."""
    return [*splits, *(split.filtered(cases) for split in splits)]


def has_both_classes(is_present: Mask) -> bool:
    """Whether there is enough of each to learn from."""
    return bool(min(is_present.sum(), (~is_present).sum()) >= FEWEST_PER_CLASS)
