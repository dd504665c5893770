models:
  - name: int_high_cloud_fits
    description: One row per site, model, protocol and fold, with its answers for the profiles that it was asked about.
    config:
      materialized: partitioned
      meta: {partitions: int_high_cloud_experiments, partition_by: [site_code, experiment]}
