"""The whole retrieval for one station record."""

import numpy as np

from skyhouse.python_models.arrays import Floats
from skyhouse.python_models.radflux.options import RadfluxOptions
from skyhouse.python_models.radflux.outputs import OUTPUT_COLUMNS
from skyhouse.python_models.radflux.record import StationRecord


def run_radflux(record: StationRecord, options: RadfluxOptions) -> dict[str, Floats]:
    """Every column of `OUTPUT_COLUMNS` on the record's grid. So far only the best measured SWD is filled."""
    total = record.dif_w_m2 + record.dni_w_m2 * np.maximum(record.cos_zenith, 0)
    columns = {name: np.full(total.size, np.nan) for name in OUTPUT_COLUMNS}
    return columns | {"swd_best_w_m2": np.where(np.isnan(total), record.swd_w_m2, total)}
