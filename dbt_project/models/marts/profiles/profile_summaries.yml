models:
  - name: profile_summaries
    description: >-
      One row per site, time and source. The `mean_` columns are the high-cloud study's means from 6 to 12 km, NULL
      unless the profile covers that layer. The high layer runs from the site's `high_cloud_base_m` to the tropopause.
      Saturation is relative humidity over ice below freezing and over water above.
    config:
      materialized: partitioned
      meta: {partitions: int_profile_years, partition_by: [site_code, year]}
    columns:
      - {name: site_code, data_type: varchar, description: The site.}
      - {name: time_utc, data_type: timestamp, description: "The analysis time, or the term of the ascent."}
      - name: source
        data_type: varchar
        description: "`era5`, `radiosonde`, `study_table`, or `era5_distant` for a grid point over 2° from the site."
      - {name: year, data_type: integer, description: "The year of `time_utc`."}
      - {name: is_simulated, data_type: boolean, description: Whether the profile is simulated.}
      - {name: humidity_top_m, data_type: integer, description: "Greatest height with a humidity, in m."}
      - {name: mean_temperature_k, data_type: double, description: "Mean temperature from 6 to 12 km, in K."}
      - {name: mean_pressure_hpa, data_type: double, description: "Mean pressure from 6 to 12 km, in hPa."}
      - name: mean_relative_humidity_pct
        data_type: double
        description: "Mean humidity over water from 6 to 12 km, in %."
      - name: mean_absolute_humidity_g_m3
        data_type: double
        description: "Mean vapour density from 6 to 12 km, in g/m3."
      - {name: mean_wind_speed_m_s, data_type: double, description: "Mean wind speed from 6 to 12 km, in m/s."}
      - {name: saturation_0_2_km_pct, data_type: double, description: "Mean saturation from 0 to 2 km, in %."}
      - {name: saturation_2_4_km_pct, data_type: double, description: "Mean saturation from 2 to 4 km, in %."}
      - {name: saturation_4_6_km_pct, data_type: double, description: "Mean saturation from 4 to 6 km, in %."}
      - {name: saturation_6_8_km_pct, data_type: double, description: "Mean saturation from 6 to 8 km, in %."}
      - {name: saturation_8_10_km_pct, data_type: double, description: "Mean saturation from 8 to 10 km, in %."}
      - {name: saturation_10_12_km_pct, data_type: double, description: "Mean saturation from 10 to 12 km, in %."}
      - {name: saturation_12_14_km_pct, data_type: double, description: "Mean saturation from 12 to 14 km, in %."}
      - {name: high_saturation_pct, data_type: double, description: "Mean saturation of the high layer, in %."}
      - {name: peak_saturation_pct, data_type: double, description: "Greatest saturation in the high layer, in %."}
      - name: depth_above_70_pct_m
        data_type: integer
        description: "Depth of the high layer with a saturation of 70 % or more, in m."
      - name: depth_above_90_pct_m
        data_type: integer
        description: "Depth of the high layer with a saturation of 90 % or more, in m."
      - name: depth_above_100_pct_m
        data_type: integer
        description: "Depth of the high layer with a saturation of 100 % or more, in m."
      - name: tropopause_height_m
        data_type: integer
        description: "The WMO lapse-rate tropopause, in m. NULL if the profile shows none."
      - {name: tropopause_temperature_k, data_type: double, description: "Temperature at the tropopause, in K."}
      - {name: base_temperature_k, data_type: double, description: "Temperature at the base of the high layer, in K."}
      - name: lapse_rate_k_km
        data_type: double
        description: "Mean fall of temperature with height in the high layer, in K/km."
      - {name: shear_m_s_km, data_type: double, description: "Mean vector wind shear in the high layer, in m/s per km."}
      - {name: eastward_wind_m_s, data_type: double, description: "Mean eastward wind in the high layer, in m/s."}
      - {name: northward_wind_m_s, data_type: double, description: "Mean northward wind in the high layer, in m/s."}
      - name: veering_m2_s2_km
        data_type: double
        description: "Turning of the wind with height in the high layer, in m2/s2 per km. Positive where warm air moves in."
