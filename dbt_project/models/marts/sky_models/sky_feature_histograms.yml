models:
  - name: sky_feature_histograms
    description: One row per station, feature of the study and bin (the study's Figure 2).
    config:
      materialized: partitioned
      meta:
        partitions: int_sky_station_runs
        partition_by:
          - station_code
    columns:
      - name: station_code
        data_type: varchar
        description: Three upper-case letters.
      - name: feature
        data_type: varchar
        description: The name of the input, ending in its unit.
      - name: bin_start
        data_type: double
        description: Lower edge, in the feature's unit.
      - name: bin_width
        data_type: double
        description: In the feature's unit.
      - name: n_minutes
        data_type: bigint
        description: Minutes in the bin, by day and night.
