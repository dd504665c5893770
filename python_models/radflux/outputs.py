"""The columns that the retrieval returns. Every array is float64, with NaN where there is no estimate."""

from enum import IntEnum
from typing import Literal, NamedTuple


class HumiditySource(IntEnum):
    """Where the humidity behind a longwave estimate came from."""

    MEASURED = 0
    CARRIED = 1
    FALLBACK = 2


class ClearFlag(IntEnum):
    """Why a minute counts as clear, in the original's codes."""

    NOT_CLEAR = 0
    SHORTWAVE_CLEAR = 1
    LONGWAVE_CLEAR = 2
    STEADY_AND_COLD = 3
    BELOW_CLEAR_SKY = 9


class Column(NamedTuple):
    """How to store a column: a code fits a 16-bit integer, and a flag is 0 or 1."""

    kind: Literal["float", "code", "flag"]
    decimals: int = 0


MINUTE_COLUMNS = {
    "swd_best_w_m2": Column("float", 1),
    "swd_clear_w_m2": Column("float", 1),
    "dif_clear_w_m2": Column("float", 1),
    "swu_clear_w_m2": Column("float", 1),
    "lwd_clear_w_m2": Column("float", 1),
    "lwd_clear_unclamped_w_m2": Column("float", 1),
    "cloud_fraction_sw": Column("float", 3),
    "cloud_fraction_lw": Column("float", 3),
    "cloud_fraction_apcada": Column("float", 3),
    "cloud_fraction_van_den_broeke": Column("float", 2),
    "cloud_optical_depth": Column("float", 1),
    "is_ice_cloud": Column("flag"),
    "cloud_temperature_k": Column("float", 1),
    "clear_flag": Column("code"),
    "humidity_source": Column("code"),
}

# Constant over a local standard day.
DAILY_COLUMNS = {
    "utc_offset_hours": Column("code"),
    "days_to_sw_fit": Column("code"),
    "days_to_lw_fit": Column("code"),
    "global_scale_w_m2": Column("float", 1),
    "global_exponent": Column("float", 4),
    "sum_scale_w_m2": Column("float", 1),
    "sum_exponent": Column("float", 4),
    "diffuse_ratio_scale": Column("float", 4),
    "diffuse_ratio_exponent": Column("float", 4),
    "noon_albedo": Column("float", 3),
    "brutsaert_morning": Column("float", 4),
    "brutsaert_day": Column("float", 4),
    "brutsaert_evening": Column("float", 4),
    "lw_coldness_limit_k": Column("float", 1),
}

OUTPUT_COLUMNS = MINUTE_COLUMNS | DAILY_COLUMNS
