models:
  - name: climate_means
    description: One row per station, quantity and hour, day, month or year in which the station logged anything.
    config:
      materialized: partitioned
      meta: {partitions: int_climate_years, partition_by: [station_code, year]}
    columns:
      - name: station_code
        data_type: varchar
        description: Three upper-case letters.
      - name: period
        data_type: varchar
        description: "`hour`, `day`, `month` or `year`, in UTC."
      - name: start_utc
        data_type: timestamp
        description: Start of the period.
      - name: quantity
        data_type: varchar
        description: "`cloud_fraction` (shortwave, else longwave), `cloud_fraction_sw` or `cloud_fraction_lw` (0 to 1), `swd_w_m2`, `lwd_w_m2`, `net_radiation_w_m2`, `cloud_effect_sw_w_m2`, `cloud_effect_lw_w_m2` or `cloud_effect_net_w_m2`."
      - name: mean
        data_type: double
        description: In the quantity's unit. NULL below `climatology.min_coverage`, or when a part of the daily or yearly cycle is missing.
      - name: coverage
        data_type: double
        description: Share of the period with a value, 0 to 1. For `cloud_fraction_sw` it is the share of the sunlit time, and NULL without any.
      - name: n_minutes
        data_type: integer
        description: Minutes with a value.
      - name: year
        data_type: smallint
        description: Calendar year, the unit in which this table is recomputed.
