models:
  - name: cloud_fraction_pairs
    description: One row per station, method and observer's report or ceilometer hour for which the method has an estimate.
    config:
      materialized: partitioned
      meta: {partitions: int_validated_years, partition_by: [station_code, year]}
    columns:
      - name: station_code
        data_type: varchar
        description: Three upper-case letters.
      - name: time_utc
        data_type: timestamp
        description: Time of the report, or start of the ceilometer's hour.
      - name: truth
        data_type: varchar
        description: "`observer` or `ceilometer`."
      - name: method
        data_type: varchar
        description: RADFLUX's `sw`, `lw` or `combined` fraction, `apcada` or `van_den_broeke`.
      - name: true_fraction
        data_type: double
        description: Total cloud as reported, or the ceilometer's mean cloud amount or share of detections, 0 to 1.
      - name: estimated_fraction
        data_type: double
        description: The method's cloud fraction at the same moments, 0 to 1.
      - name: solar_zenith_deg
        data_type: double
        description: Median zenith angle of the sun at those moments, in degrees.
      - name: year
        data_type: smallint
        description: Calendar year, the unit in which this table is recomputed.
