models:
  - name: sites
    description: One row per radiation station or high-cloud site that has data.
    columns:
      - {name: site_code, data_type: varchar, description: Equals `station_code` in the radiation tables.}
      - {name: name, data_type: varchar, description: "From the settings, else from its files, else the code."}
      - {name: latitude, data_type: double, description: "Degrees north, from the settings or else its earliest file. NULL if unknown."}
      - {name: longitude, data_type: double, description: Degrees east.}
      - {name: elevation_m, data_type: double, description: "Height of the ground above sea level, in m."}
      - {name: high_cloud_base_m, data_type: double, description: "Height above ground from which a layer is high cloud, in m."}
      - {name: has_radiation, data_type: boolean, description: Whether it has radiation measurements.}
      - {name: is_simulated, data_type: boolean, description: Whether any of its current files is simulated.}
      - {name: first_time_utc, data_type: timestamp, description: Time of its first row of any kind.}
      - {name: last_time_utc, data_type: timestamp, description: Time of its last row of any kind.}
