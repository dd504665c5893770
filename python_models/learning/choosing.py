"""Choosing a classifier's features and penalty from its own training rows, so that no scored row has a say."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

import numpy as np

from skyhouse.python_models.arrays import Floats, Ints, Mask
from skyhouse.python_models.learning.classifier import TrainingSet
from skyhouse.python_models.learning.logistic import balancing_weights, fit_logistic

FEWEST_PER_CLASS = 5


@dataclass(frozen=True)
class Candidates:
    """What is open to choice. A feature in no group is always kept."""

    feature_groups: Mapping[str, Collection[str]]
    linear_penalties: tuple[float, ...]
    # By how many standard errors the loss must fall for a group to be dropped. Less is taken for chance.
    standard_errors: float = 0
    # Judge on every so many rows only. Where neighbours are near copies, that costs little and saves much time.
    row_stride: int = 1


def choose(training: TrainingSet, candidates: Candidates, inner_folds: Ints) -> TrainingSet:
    """Drop each group in turn if the inner folds are better off without it, then take the penalty they do best with.

    The linear member judges alone. The trees would make the choice ten times as slow.
    """
    judge = _Judge(training, inner_folds, candidates.row_stride)
    is_kept = np.asarray(~np.isnan(training.inputs).all(axis=0))
    usual_penalty = training.recipe.linear_penalty or 1.0
    best = judge.daily_losses(is_kept, usual_penalty)
    for group in candidates.feature_groups.values():
        fewer = is_kept & ~np.isin(training.features, list(group))
        if (fewer != is_kept).any():
            losses = judge.daily_losses(fewer, usual_penalty)
            savings = best - losses
            if savings.sum() > candidates.standard_errors * savings.std() * np.sqrt(len(savings)):
                is_kept, best = fewer, losses

    # The usual penalty comes first, and so stays where the folds cannot tell.
    totals = {usual_penalty: best.sum()}
    for penalty in candidates.linear_penalties:
        if penalty not in totals:
            totals[penalty] = judge.daily_losses(is_kept, penalty).sum()
    return replace(
        training,
        features=tuple(np.array(training.features)[is_kept].tolist()),
        inputs=training.inputs[:, is_kept],
        recipe=replace(training.recipe, linear_penalty=min(totals, key=totals.__getitem__)),
    )


class _Judge:
    """Cross-validates a logistic regression, on the inner folds that leave enough of each class to learn from."""

    def __init__(self, training: TrainingSet, inner_folds: Ints, stride: int) -> None:
        self._stride, self._inputs = stride, training.inputs[::stride]
        self._labels = labels = training.labels[::stride]
        self._weights = balancing_weights(labels) if training.recipe.balance_classes else np.ones(len(labels))
        _, self._day = np.unique(training.times[::stride].astype("datetime64[D]"), return_inverse=True)
        self._splits = [
            is_tested
            for is_tested in (inner_folds[::stride] == fold for fold in np.unique(inner_folds[::stride]))
            if np.bincount(labels[~is_tested], minlength=training.labels.max() + 1).min() >= FEWEST_PER_CLASS
        ]

    def daily_losses(self, is_kept: Mask, penalty: float) -> Floats:
        """Log loss summed by day, since days are far nearer to being independent than rows are."""
        inputs, labels, losses = self._inputs[:, is_kept], self._labels, np.zeros(len(self._labels))
        for tested in self._splits:
            linear = fit_logistic(inputs[~tested], labels[~tested], penalty / self._stride, self._weights[~tested])
            losses[tested] = linear.log_losses(inputs[tested], labels[tested])
        return np.bincount(self._day, self._weights * losses).astype(np.float64)
