models:
  - name: atmosphere_profiles
    description: >-
      One row per site, time, source and height: the atmosphere from 0 to 14,000 m in steps of 500 m. Values are
      interpolated between levels and never extrapolated. Heights that a profile does not reach have no row.
    config:
      materialized: partitioned
      meta: {partitions: int_profile_years, partition_by: [site_code, year]}
    columns:
      - {name: site_code, data_type: varchar, description: The site.}
      - {name: time_utc, data_type: timestamp, description: "The analysis time, or the term of the ascent."}
      - name: source
        data_type: varchar
        description: "`era5`, `radiosonde`, `study_table`, or `era5_distant` for a grid point over 2° from the site."
      - {name: height_m, data_type: integer, description: "Geopotential height above the ground, in m."}
      - {name: temperature_k, data_type: double, description: "Air temperature, in K."}
      - {name: pressure_hpa, data_type: double, description: "Air pressure, in hPa."}
      - {name: relative_humidity_pct, data_type: double, description: "Relative humidity over liquid water, in %."}
      - name: relative_humidity_ice_pct
        data_type: double
        description: "Relative humidity over ice, in %. NULL above freezing."
      - {name: absolute_humidity_g_m3, data_type: double, description: "Density of water vapour, in g/m3."}
      - {name: eastward_wind_m_s, data_type: double, description: "Wind towards the east, in m/s."}
      - {name: northward_wind_m_s, data_type: double, description: "Wind towards the north, in m/s."}
      - {name: wind_speed_m_s, data_type: double, description: "Speed of the interpolated components, in m/s."}
      - name: wind_direction_deg
        data_type: double
        description: "Where the wind comes from, in degrees clockwise from north. NULL in a calm."
      - {name: is_simulated, data_type: boolean, description: Whether the profile is simulated.}
      - {name: year, data_type: integer, description: "The year of `time_utc`."}
