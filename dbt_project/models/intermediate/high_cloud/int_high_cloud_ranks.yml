models:
  - name: int_high_cloud_ranks
    config:
      materialized: partitioned
      meta: {partitions: int_high_cloud_scored_sites, partition_by: [site_code]}
