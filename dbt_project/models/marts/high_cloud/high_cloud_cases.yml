models:
  - name: high_cloud_cases
    description: >-
      One row per site and profile time, with the observer's report if there is one. These are the study's pair data.
      Of several sources for one time, one with humidity from 6 to 12 km comes first, and among those ERA5, the study's
      table, then a radiosonde. `era5_distant` is never used.
    columns:
      - {name: site_code, data_type: varchar, description: The site.}
      - {name: time_utc, data_type: timestamp, description: The time of the profile.}
      - {name: source, data_type: varchar, description: The source of the profile.}
      - {name: report_time_utc, data_type: timestamp, description: The time of the report.}
      - name: high_cloud
        data_type: varchar
        description: "`present`, `absent` or `unobservable`. NULL without a report."
      - {name: total_cloud_tenths, data_type: double, description: "The reported total cloud, in tenths."}
      - name: is_filtered
        data_type: boolean
        description: "Whether the study would keep it: high cloud under a cloudy sky, or none under a clear one."
      - {name: mean_temperature_k, data_type: double, description: "Mean temperature from 6 to 12 km, in K."}
      - {name: mean_pressure_hpa, data_type: double, description: "Mean pressure from 6 to 12 km, in hPa."}
      - name: mean_relative_humidity_pct
        data_type: double
        description: "Mean humidity over water from 6 to 12 km, in %."
      - name: mean_absolute_humidity_g_m3
        data_type: double
        description: "Mean vapour density from 6 to 12 km, in g/m3."
      - {name: mean_wind_speed_m_s, data_type: double, description: "Mean wind speed from 6 to 12 km, in m/s."}
      - name: is_simulated
        data_type: boolean
        description: "Whether the data are simulated, in which case no score is an accuracy."
