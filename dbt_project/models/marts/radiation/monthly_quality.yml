models:
  - name: monthly_quality
    description: One row per station and month with data, summing up its quality tests.
    config:
      materialized: partitioned
      meta: {partitions: int_station_years, partition_by: [station_code, year]}
    columns:
      - {name: station_code, data_type: varchar, description: Three upper-case letters.}
      - {name: year, data_type: smallint, description: Calendar year in UTC.}
      - {name: month_start, data_type: date, description: First day of the month in UTC.}
      - {name: n_minutes, data_type: integer, description: Rows in `sky_minutes`.}
      - {name: lwd_coverage, data_type: double, description: "Share of the month with downward longwave, 0 to 1."}
      - {name: closure_failed_share, data_type: double, description: "Share of testable minutes that fail the closure test, 0 to 1."}
      - {name: tracker_off_share, data_type: double, description: "Share of rows that fail the tracker test, 0 to 1."}
      - {name: removed_share, data_type: double, description: "Share of rows that fail a test that removes a value, 0 to 1."}
      - {name: stuck_sensors, data_type: varchar, description: Columns that held one value through a quarter of a day. NULL if none.}
