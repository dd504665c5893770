models:
  - name: lidar_observations
    description: One row per site and lidar sounding, from a table of soundings or retrieved from profiles.
    columns:
      - {name: site_code, data_type: varchar, description: The site.}
      - {name: time_utc, data_type: timestamp, description: Start of the sounding.}
      - {name: high_cloud, data_type: varchar, description: "`present`, `absent`, or `unobservable` where a thin cirrus would have been missed."}
      - {name: base_height_m, data_type: double, description: "Base of the lowest high layer above ground, in m. NULL if there is none, or a table does not give it."}
      - {name: source, data_type: varchar, description: "`table` or `retrieved`. The columns below are NULL for `table`."}
      - {name: top_height_m, data_type: double, description: "Top of the highest high layer above ground, in m."}
      - {name: layer_count, data_type: integer, description: Layers found at any height.}
      - {name: lowest_base_height_m, data_type: double, description: "Base of the lowest layer at any height, in m above ground."}
      - {name: instrument_base_height_m, data_type: double, description: "The instrument's own lowest base in the sounding's first profile, in m above ground. For comparison only."}
