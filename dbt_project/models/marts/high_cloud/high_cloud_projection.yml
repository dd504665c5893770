models:
  - name: high_cloud_projection
    description: >-
      One row per site and projected case, up to 4,000 evenly spread filtered cases. The study's UMAP of the 174
      profile values, made without the labels.
    columns:
      - {name: site_code, data_type: varchar, description: The site.}
      - {name: time_utc, data_type: timestamp, description: The time of the profile.}
      - {name: umap_1, data_type: double, description: "First coordinate, without unit."}
      - {name: umap_2, data_type: double, description: "Second coordinate, without unit."}
      - {name: high_cloud, data_type: varchar, description: The observer's report.}
      - name: is_simulated
        data_type: boolean
        description: "Whether the data are simulated, in which case no score is an accuracy."
      - name: is_stale
        data_type: boolean
        description: Whether data or settings have changed since the model was trained.
