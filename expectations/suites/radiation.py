"""Radiation minutes, from raw to labels."""

from skyhouse.expectations.checks import Suite, between, finite, no_rows, unique

_MEASURED = ("swd_w_m2", "dni_w_m2", "dif_w_m2", "swu_w_m2", "lwd_w_m2", "lwu_w_m2")
_AIR = ("relative_humidity_pct", "pressure_hpa")
_ESTIMATED = (
    "solar_zenith_deg",
    "swd_best_w_m2",
    "swd_clear_w_m2",
    "dif_clear_w_m2",
    "swu_clear_w_m2",
    "lwd_clear_w_m2",
    "cloud_fraction_apcada",
    "cloud_fraction_van_den_broeke",
    "cloud_optical_depth",
    "cloud_temperature_k",
)
_LEAST_COMPLETENESS = 0.8
_MOST_CLOSURE_FAILURES = 0.2
_MOST_REMOVED = 0.05


def _months_where(condition: str, shown: str) -> str:
    return f"""
        select station_code as station, strftime(month_start, '%Y-%m') as month, {shown}
        from {{batch}} where {condition} order by station_code, month_start
    """


SUITES = (
    Suite("raw_radiation", "select * from raw.radiation_minutes", (finite(*_MEASURED, *_AIR, "air_temperature_c"),)),
    Suite(
        "sky_minutes",
        "select * from marts.sky_minutes",
        (
            unique("station_code", "time_utc"),
            between("cloud_fraction_sw", 0, 1),
            between("cloud_fraction_lw", 0, 1),
            finite(*_MEASURED, *_AIR, "air_temperature_k", *_ESTIMATED),
            no_rows(
                "none_lost",
                "Every minute of every current file is here.",
                """
                select station_code, year(time_utc) as year, count(*) as minutes_loaded
                from staging.stg_radiation_minutes group by all
                except select station_code, year, count(*) from {batch} group by all
                """,
                blocks_publishing=True,
            ),
        ),
    ),
    Suite(
        "monthly_quality",
        "select * from marts.monthly_quality",
        (
            # NOAA's first file begins with one minute of the month before, which is no month of the user's.
            no_rows(
                "complete",
                f"Each month has longwave for at least {_LEAST_COMPLETENESS:.0%} of its minutes.",
                _months_where(
                    f"lwd_coverage < {_LEAST_COMPLETENESS} and n_minutes > 1", "round(lwd_coverage, 2) as coverage"
                ),
                blocks_publishing=False,
            ),
            no_rows(
                "closes",
                f"Global agrees with direct plus diffuse on {1 - _MOST_CLOSURE_FAILURES:.0%} of testable minutes.",
                _months_where(
                    f"closure_failed_share > {_MOST_CLOSURE_FAILURES}", "round(closure_failed_share, 2) as failed"
                ),
                blocks_publishing=False,
            ),
            no_rows(
                "few_removed",
                f"Quality control removes a value from at most {_MOST_REMOVED:.0%} of a month's minutes.",
                _months_where(f"removed_share > {_MOST_REMOVED}", "round(removed_share, 2) as share"),
                blocks_publishing=False,
            ),
            no_rows(
                "not_stuck",
                "No sensor repeats one value for six hours.",
                _months_where("stuck_sensors is not null", "stuck_sensors as stuck"),
                blocks_publishing=False,
            ),
        ),
    ),
)
