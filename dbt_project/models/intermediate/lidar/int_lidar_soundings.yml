models:
  - name: int_lidar_soundings
    description: One row per site and sounding retrieved from profiles, with its layers and its averaged signal.
    config:
      materialized: partitioned
      meta: {partitions: int_lidar_months, partition_by: [site_code, month]}
