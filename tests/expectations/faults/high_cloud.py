FAULTS = {
    ("atmosphere_profiles", "unique"): "insert into marts.atmosphere_profiles from marts.atmosphere_profiles limit 1",
    ("atmosphere_profiles", "finite"): "update marts.atmosphere_profiles set pressure_hpa = 'nan' where height_m = 0",
    ("high_cloud_predictions", "unique"): (
        "insert into marts.high_cloud_predictions from marts.high_cloud_predictions limit 1"
    ),
    ("high_cloud_predictions", "probability_in_range"): "update marts.high_cloud_predictions set probability = 1.5",
}
