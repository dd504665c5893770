models:
  - name: sky_model_calibration
    description: One row per station, class and tenth of the probability that `skyhouse` gave to held-out minutes with a shortwave label.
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
      - name: class
        data_type: varchar
        description: '`clear`, `cloudy` or `overcast`.'
      - name: bin_start
        data_type: double
        description: Lower edge of the probability bin, from 0 to 0.9.
      - name: n_minutes
        data_type: bigint
        description: Minutes in the bin.
      - name: mean_probability
        data_type: double
        description: Their mean probability, from 0 to 1.
      - name: observed_share
        data_type: double
        description: The share of them labelled with the class, from 0 to 1.
