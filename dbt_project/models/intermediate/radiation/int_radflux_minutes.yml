models:
  - name: int_radflux_minutes
    description: One row per station and minute, with its screened measurements, quality tests and RADFLUX's estimates.
    config:
      materialized: partitioned
      meta: {partitions: int_station_years, partition_by: [station_code, year]}
