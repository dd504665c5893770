models:
  - name: climate_trends
    description: One row per station and quantity, with the trend of its monthly means. The statistics are NULL for a record too short.
    columns:
      - name: station_code
        data_type: varchar
        description: Three upper-case letters.
      - name: quantity
        data_type: varchar
        description: "`cloud_fraction_sw` or `cloud_fraction_lw` (0 to 1), `swd_w_m2`, `lwd_w_m2`, `net_radiation_w_m2`, `cloud_effect_sw_w_m2`, `cloud_effect_lw_w_m2` or `cloud_effect_net_w_m2`."
      - name: slope_per_decade
        data_type: double
        description: Seasonal Theil-Sen slope, in the quantity's unit per ten years.
      - name: slope_low_per_decade
        data_type: double
        description: Lower end of its 95% interval.
      - name: slope_high_per_decade
        data_type: double
        description: Upper end of its 95% interval.
      - name: variance_inflation
        data_type: double
        description: Factor on the score's variance for memory that lasts from one year into the next; 1 without any.
      - name: z_score
        data_type: double
        description: Seasonal Mann-Kendall score in standard deviations, allowing for correlation between months and years.
      - name: p_value
        data_type: double
        description: Two-sided probability of so large a score without a trend.
      - name: is_significant
        data_type: boolean
        description: Whether `p_value` is under 0.05.
      - name: first_year
        data_type: smallint
        description: First year with a monthly mean.
      - name: last_year
        data_type: smallint
        description: Last year with a monthly mean.
      - name: n_years
        data_type: bigint
        description: Years with at least three monthly means.
      - name: n_months
        data_type: bigint
        description: Monthly means used.
      - name: withheld_reason
        data_type: varchar
        description: Why there is no trend; NULL when there is one.
