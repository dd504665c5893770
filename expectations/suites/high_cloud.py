"""Checks on the atmospheric profiles and the high-cloud predictions."""

from skyhouse.expectations.checks import Suite, between, finite, no_rows, unique

SUITES = (
    Suite(
        "atmosphere_profiles",
        "select * from marts.atmosphere_profiles",
        (
            unique("site_code", "time_utc", "source", "height_m"),
            finite("temperature_k", "pressure_hpa", "relative_humidity_pct", "wind_speed_m_s"),
            no_rows(
                "not_far_supersaturated",
                "Humidity over water stays under 130 %; more suggests a faulty sensor or mismatched files.",
                "select site_code, time_utc, source, height_m from {batch} where relative_humidity_pct > 130",
                blocks_publishing=False,
            ),
        ),
    ),
    Suite(
        "high_cloud_predictions",
        "select * from marts.high_cloud_predictions",
        (unique("site_code", "time_utc", "model"), between("probability", 0, 1)),
    ),
    Suite(
        "high_cloud_skill",
        "select * from marts.high_cloud_score_summaries where model = 'skyhouse' and protocol = 'blocked'",
        (
            no_rows(
                "beats_the_calendar",
                "Profiles predict observers' reports better than hour and season alone; if not, check their times.",
                "select site_code, roc_auc, calendar_roc_auc from {batch} "
                "where truth = 'observer' and sample = 'all' and gain <= 0",
                blocks_publishing=False,
            ),
        ),
    ),
)
