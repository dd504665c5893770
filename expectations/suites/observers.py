"""Checks on observers' reports and on their agreement with the lidar."""

from skyhouse.expectations.checks import Suite, finite, no_rows, unique

SUITES = (
    Suite(
        "cloud_observations",
        "select * from marts.cloud_observations",
        (
            unique("site_code", "time_utc"),
            no_rows(
                "hidden_is_unobservable",
                "High cloud is unobservable wherever fog or a closed low deck hides it.",
                "select site_code, time_utc, high_cloud from {batch} where high_cloud != 'unobservable' "
                "and (is_sky_obscured or (low_cloud_tenths = 10 and code_scheme != 'rihmi'))",
                blocks_publishing=True,
            ),
            no_rows(
                "amounts_agree",
                "No report has more low cloud than total cloud.",
                "select site_code, time_utc, total_cloud_tenths, low_cloud_tenths from {batch} "
                "where low_cloud_tenths > total_cloud_tenths",
                blocks_publishing=False,
            ),
        ),
    ),
    Suite(
        "lidar_observer_agreement",
        "select * from marts.lidar_observer_agreement_splits",
        (finite("chi2_independence", "chi2_homogeneity", "chi2_mcnemar", "odds_ratio_high", "kappa"),),
    ),
)
