"""Profiles as the list columns of `raw.lidar_signals`."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa

from skyhouse.python_models.arrays import Floats


def list_column(profiles: Iterable[Floats]) -> pa.Array:
    """One list for each profile, with NULL for whatever is not a finite number."""
    profiles = list(profiles)
    values = np.concatenate(profiles, dtype=np.float64)
    offsets = np.cumsum([0, *map(len, profiles)], dtype=np.int32)
    return pa.ListArray.from_arrays(offsets, pa.array(values, mask=~np.isfinite(values)))
