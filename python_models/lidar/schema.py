"""The columns of a retrieved sounding. They stand apart so that a warehouse without lidar data never imports SciPy."""

import pyarrow as pa

_LAYER = pa.struct(
    {
        "base_height_m": pa.float64(),
        "top_height_m": pa.float64(),
        "is_top_apparent": pa.bool_(),
        "scattering_ratio": pa.float64(),
        "optical_depth": pa.float64(),
        "optical_depth_error": pa.float64(),
        "optical_depth_uncorrected": pa.float64(),
        "m44": pa.float64(),
    }
)

SOUNDING_SCHEMA = pa.schema(
    {
        "site_code": pa.string(),
        "month": pa.date32(),
        "time_utc": pa.timestamp("us"),
        "end_time_utc": pa.timestamp("us"),
        "profile_count": pa.int32(),
        "can_see_cirrus": pa.bool_(),
        "layers": pa.list_(_LAYER),
        "channel": pa.string(),
        "wavelength_nm": pa.float64(),
        "is_calibrated": pa.bool_(),
        "first_height_m": pa.float64(),
        "height_step_m": pa.float64(),
        "range_corrected_signal": pa.list_(pa.float32()),
    }
)
