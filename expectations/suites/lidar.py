"""What holds for lidar soundings and their layers."""

from skyhouse.expectations.checks import Suite, finite, no_rows, one_of, unique

SUITES = (
    Suite(
        "lidar_observations",
        "select site_code, time_utc, high_cloud from marts.lidar_observations",
        (unique("site_code", "time_utc"), one_of("high_cloud", "present", "absent", "unobservable")),
    ),
    Suite(
        "lidar_layers",
        "select * from marts.lidar_layers",
        (
            finite("base_height_m", "top_height_m", "scattering_ratio", "optical_depth", "m44"),
            no_rows(
                "physical",
                "A layer's top is above its base, its scattering ratio at least 1 and its optical depth not negative.",
                "select * from {batch}"
                " where top_height_m <= base_height_m or scattering_ratio < 1 or optical_depth < 0",
                blocks_publishing=True,
            ),
        ),
    ),
)
