"""Checks on the means and trends."""

from skyhouse.expectations.checks import Suite, no_rows

SUITES = (
    Suite(
        "climate_means",
        "select * from marts.climate_means",
        (
            no_rows(
                "possible",
                "Means are finite, and coverage and cloud fractions lie between 0 and 1.",
                """select * from {batch}
                where not isfinite(mean) or coverage not between 0 and 1
                    or (starts_with(quantity, 'cloud_fraction') and mean not between 0 and 1)""",
                blocks_publishing=True,
            ),
        ),
    ),
    Suite(
        "label_availability",
        "select * from marts.label_availability",
        (
            no_rows(
                "counts_every_minute",
                "The summaries count exactly the minutes of sky_minutes.",
                """select station_code, n_minutes, n_in_sky_minutes
                from (select * from {batch}) as summarised
                full join (
                    select station_code, sum(step_minutes) as n_in_sky_minutes from marts.sky_minutes group by all
                ) using (station_code)
                where n_minutes is distinct from n_in_sky_minutes""",
                blocks_publishing=True,
            ),
        ),
    ),
)
