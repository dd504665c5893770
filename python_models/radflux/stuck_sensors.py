"""Finding sensors that have stopped. A stuck pyrgeometer looks like the steadiest of skies."""

import numpy as np

from skyhouse.python_models.arrays import Floats, Mask
from skyhouse.python_models.radflux.local_days import MINUTES_PER_DAY
from skyhouse.python_models.radflux.options import LOWEST_COS_ZENITH
from skyhouse.python_models.radflux.record import StationRecord

# Direct light is not here: it honestly rests at 0 for days.
STUCK_TESTS = {
    "swd_w_m2": "qc_swd_varies",
    "dif_w_m2": "qc_dif_varies",
    "swu_w_m2": "qc_swu_varies",
    "lwd_w_m2": "qc_lwd_varies",
    "lwu_w_m2": "qc_lwu_varies",
    "air_temperature_k": "qc_air_temperature_varies",
    "relative_humidity_pct": "qc_relative_humidity_varies",
}
FOG_HUMIDITY_PCT = 90
LEAST_STUCK_MINUTES = MINUTES_PER_DAY
"""In whole numbers, real LWD at South Pole keeps one value for nearly eight hours."""
LEAST_STUCK_VALUES = 200


def stuck_minutes(record: StationRecord) -> dict[str, Mask]:
    """For each tested column, the minutes in which it keeps one value for a day or more."""
    should_vary = dict.fromkeys(("swd_w_m2", "dif_w_m2", "swu_w_m2"), record.cos_zenith >= LOWEST_COS_ZENITH)
    should_vary["relative_humidity_pct"] = record.relative_humidity_pct < FOG_HUMIDITY_PCT
    return {name: _is_stuck(getattr(record, name), should_vary.get(name, True)) for name in STUCK_TESTS}


def _is_stuck(values: Floats, should_vary: Mask | bool) -> Mask:
    minutes = np.flatnonzero(~np.isnan(values) & should_vary)
    firsts = np.flatnonzero(np.diff(values[minutes], prepend=np.nan) != 0)
    counts = np.diff(firsts, append=minutes.size)
    starts, ends = minutes[firsts], minutes[firsts + counts - 1]
    is_long = (counts >= LEAST_STUCK_VALUES) & (ends - starts >= LEAST_STUCK_MINUTES)
    is_stuck = np.zeros(values.size, bool)
    for start, end in zip(starts[is_long], ends[is_long], strict=True):
        is_stuck[start : end + 1] = values[start : end + 1] == values[start]
    return is_stuck
