"""Choosing a classifier's features and penalty from its own training rows, so that no scored row has a say."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

import numpy as np

from skyhouse.python_models.arrays import Ints, Mask
from skyhouse.python_models.learning.classifier import TrainingSet
from skyhouse.python_models.learning.logistic import balancing_weights, fit_logistic

FEWEST_PER_CLASS = 5


@dataclass(frozen=True)
class Candidates:
    """What is open to choice. A feature in no group is always kept."""

    feature_groups: Mapping[str, Collection[str]]
    linear_penalties: tuple[float, ...]
    # The share of the loss that dropping a group must save. Smaller savings are taken for chance.
    least_saving: float = 0
    # Judge on every so many rows only. Where neighbours are near copies, that costs little but saves much time.
    row_stride: int = 1


def choose(training: TrainingSet, candidates: Candidates, inner_folds: Ints) -> TrainingSet:
    """Drop each group in turn if the inner folds are better off without it, then take the penalty they do best with.

    The linear member judges alone. The trees would make the choice ten times as slow.
    """
    rows = slice(None, None, candidates.row_stride)
    inputs, labels, folds = training.inputs[rows], training.labels[rows], inner_folds[rows]
    n_classes = training.labels.max() + 1
    splits = [folds == fold for fold in np.unique(folds)]
    splits = [
        tested for tested in splits if np.bincount(labels[~tested], minlength=n_classes).min() >= FEWEST_PER_CLASS
    ]
    weights = balancing_weights(labels) if training.recipe.balance_classes else np.ones(len(labels))

    def inner_loss(is_kept: Mask, penalty: float) -> float:
        kept, loss = inputs[:, is_kept], 0.0
        for tested in splits:
            linear = fit_logistic(kept[~tested], labels[~tested], penalty / candidates.row_stride, weights[~tested])
            loss += weights[tested] @ linear.log_losses(kept[tested], labels[tested])
        return loss

    is_kept, usual_penalty = ~np.isnan(training.inputs).all(axis=0), training.recipe.linear_penalty or 1.0
    best_loss = inner_loss(is_kept, usual_penalty)
    for group in candidates.feature_groups.values():
        fewer = is_kept & ~np.isin(training.features, list(group))
        if (fewer != is_kept).any() and (loss := inner_loss(fewer, usual_penalty)) < best_loss * (
            1 - candidates.least_saving
        ):
            is_kept, best_loss = fewer, loss
    # The usual penalty comes first, and so stays where the folds cannot tell.
    losses = {usual_penalty: best_loss}
    losses |= {
        penalty: inner_loss(is_kept, penalty) for penalty in candidates.linear_penalties if penalty not in losses
    }
    return replace(
        training,
        features=tuple(np.array(training.features)[is_kept].tolist()),
        inputs=training.inputs[:, is_kept],
        recipe=replace(training.recipe, linear_penalty=min(losses, key=losses.__getitem__)),
    )
