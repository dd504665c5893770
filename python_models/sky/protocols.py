"""Which periods of a station are held out, and whether it has the labels to be trained at all."""

import numpy as np

from skyhouse.python_models.arrays import Floats, Ints, Mask, Times

YEARS, MONTHS, DAYS = "leave_one_year_out", "held_out_months", "held_out_days"
CLASS_NAMES = ("clear", "cloudy", "overcast")

LABELLED_DAY_MINUTES = 60
WELL_LABELLED_YEAR_DAYS = 60
FEWEST_DAYS = 10
FEWEST_FOLD_DAYS = 5
FEWEST_CLASS_MINUTES = 60


def outer_folds(protocol: str, times: Times) -> Ints:
    """The year, the month modulo 4, or the three-day block modulo 4. New data never moves a day to another fold."""
    if protocol == YEARS:
        return times.astype("datetime64[Y]").astype(np.int64) + 1970
    if protocol == MONTHS:
        return (times.astype("datetime64[M]").astype(np.int64) + 1) % 4
    return times.astype("datetime64[D]").astype(np.int64) // 3 % 4


def is_labelled_day(class_minutes: Ints) -> Mask:
    return class_minutes.sum(axis=1) >= LABELLED_DAY_MINUTES


def choose_protocol(days: Times, class_minutes: Ints) -> tuple[str | None, str | None]:
    """The strictest protocol that the shortwave labels allow, or else the reason that there is none.

    `class_minutes` has a row for each of `days` and a column for each class.
    """
    labelled = days[is_labelled_day(class_minutes)]
    if not class_minutes.any():
        return None, "no minute has a shortwave label together with LWD and air temperature"
    if len(labelled) < FEWEST_DAYS:
        return None, f"{FEWEST_DAYS} days with an hour of shortwave labels are needed, and it has {len(labelled)}"

    def folds_with(protocol: str, n_days: int) -> int:
        return int((np.unique(outer_folds(protocol, labelled), return_counts=True)[1] >= n_days).sum())

    suits = {
        YEARS: folds_with(YEARS, WELL_LABELLED_YEAR_DAYS) >= 2,
        MONTHS: folds_with(MONTHS, FEWEST_FOLD_DAYS) == 4,
        DAYS: True,
    }
    for protocol in filter(suits.get, suits):
        folds = outer_folds(protocol, days)
        fewest = np.min([class_minutes[folds != fold].sum(axis=0) for fold in np.unique(folds)], axis=0)
        if fewest.min() >= FEWEST_CLASS_MINUTES:
            return protocol, None
    rare = " and ".join(np.array(CLASS_NAMES)[fewest < FEWEST_CLASS_MINUTES])
    return None, f"too few {rare} minutes, as every training fold needs {FEWEST_CLASS_MINUTES} of each class"


def can_be_scored(protocol: str, labelled_times: Times) -> bool:
    """A year of a few stray minutes would score 0 or 1, and count as much as a whole one in the mean of the folds."""
    return len(np.unique(labelled_times.astype("datetime64[D]"))) >= (FEWEST_FOLD_DAYS if protocol == YEARS else 1)


def coldest_days(times: Times, temperature_k: Floats, is_labelled: Mask) -> Mask:
    """The minutes of the coldest fifth of the labelled days: the nearest that daylight comes to the polar night."""
    _, day = np.unique(times.astype("datetime64[D]"), return_inverse=True)
    labelled = np.unique(day[is_labelled])
    mean_k = np.bincount(day, temperature_k) / np.bincount(day)
    return np.isin(day, labelled[np.argsort(mean_k[labelled], kind="stable")[: len(labelled) // 5]])
