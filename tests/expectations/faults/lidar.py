FAULTS = {
    ("lidar_observations", "unique"): "insert into marts.lidar_observations from marts.lidar_observations limit 1",
    ("lidar_observations", "high_cloud_is_known"): "update marts.lidar_observations set high_cloud = 'maybe'",
    ("lidar_layers", "finite"): "update marts.lidar_layers set m44 = 'nan'",
    ("lidar_layers", "physical"): "update marts.lidar_layers set top_height_m = base_height_m - 1",
}
