"""Folds made of whole days, because neighbouring minutes are near copies and leak across a shuffled split."""

import numpy as np

from skyhouse.python_models.arrays import Ints, Times


def consecutive_folds(times: Times, n_folds: int) -> Ints:
    """Each row's fold, from 0: runs of days in time order, each with about as many days as the others."""
    days, day_of_row = np.unique(times.astype("datetime64[D]"), return_inverse=True)
    return day_of_row * n_folds // max(len(days), 1)


def interleaved_folds(times: Times, n_folds: int, block_days: int = 1) -> Ints:
    """Each row's fold, from 0: blocks of days dealt out in turn, so that every fold sees every season.

    Blocks shrink when there are too few days to give each fold two of them.
    """
    days, day_of_row = np.unique(times.astype("datetime64[D]"), return_inverse=True)
    block_days = max(1, min(block_days, len(days) // (2 * n_folds)))
    return day_of_row // block_days % n_folds
