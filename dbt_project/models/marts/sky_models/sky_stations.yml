models:
  - name: sky_stations
    description: One row per radiation station, with how its classifiers are validated or why it has none.
    columns:
      - name: station_code
        data_type: varchar
        description: Three upper-case letters.
      - name: is_simulated
        data_type: boolean
        description: Simulated and measured stations never share a model or a cluster.
      - name: labelled_days
        data_type: integer
        description: Days with an hour of shortwave labels, LWD and air temperature.
      - name: protocol
        data_type: varchar
        description: '`leave_one_year_out`, `held_out_months` or `held_out_days`. NULL for a skipped station.'
      - name: skip_reason
        data_type: varchar
        description: Why no classifier is trained on this station. NULL when one is.
      - name: mean_temperature_k
        data_type: double
        description: Mean of the daily air temperatures, in K.
      - name: temperature_sd_k
        data_type: double
        description: Their standard deviation, in K.
      - name: mean_emissivity
        data_type: double
        description: Mean of daily LWD as a share of a black body at air temperature.
      - name: climate_cluster
        data_type: integer
        description: Stations of like climate share a number, counted apart for simulated and measured ones.
      - name: pool_stations
        data_type: varchar[]
        description: The stations that this one's pooled model learns from.
