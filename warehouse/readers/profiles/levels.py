"""The rows of `raw.profile_levels`, as every profile reader returns them."""

from collections.abc import Mapping

import pyarrow as pa
from numpy.typing import ArrayLike

from skyhouse.python_models.arrays import Times

TABLE = "profile_levels"


def level_table(site: str, source: str, times: Times, columns: Mapping[str, ArrayLike]) -> pa.Table:
    """`times` and each column hold one value per level. NaN becomes NULL."""
    return pa.table(
        {
            "site_code": pa.repeat(site, len(times)),
            "time_utc": times.astype("datetime64[us]"),
            "source": pa.repeat(source, len(times)),
        }
        | {name: pa.array(values, from_pandas=True) for name, values in columns.items()}
    )


def period(times: Times) -> str:
    """Tells one request from another where archives give every reply the same file name."""
    return f"{times.min().astype('datetime64[h]')} to {times.max().astype('datetime64[h]')}"
