FAULTS = {
    ("cloud_observations", "unique"): "insert into marts.cloud_observations from marts.cloud_observations limit 1",
    ("cloud_observations", "hidden_is_unobservable"): (
        "update marts.cloud_observations set is_sky_obscured = true, high_cloud = 'absent'"
    ),
    ("cloud_observations", "amounts_agree"): (
        "update marts.cloud_observations set total_cloud_tenths = 1, low_cloud_tenths = 5"
    ),
    ("lidar_observer_agreement", "finite"): (
        "insert into marts.lidar_observer_agreement_splits (site_code, odds_ratio_high) values ('x', 'inf')"
    ),
}
