models:
  - name: sky_class_shares
    description: One row per station, period of light or dark, source and class, over the minutes that both sources classify.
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
      - name: period
        data_type: varchar
        description: '`day`, `night`, `polar_night` (days without sun), `before_sunset` or `after_sunset` (three hours each). Periods overlap.'
      - name: source
        data_type: varchar
        description: '`skyhouse` for the classifier, or `longwave_label` for RADFLUX''s longwave cloud fraction.'
      - name: sky_condition
        data_type: varchar
        description: '`clear`, `cloudy` or `overcast`.'
      - name: n_minutes
        data_type: bigint
        description: Minutes in the class.
      - name: share
        data_type: double
        description: Their share of the period's minutes, from 0 to 1.
