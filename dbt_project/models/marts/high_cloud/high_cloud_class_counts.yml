models:
  - name: high_cloud_class_counts
    description: >-
      One row per site, truth, class and total cloud: the cases that have a profile, before and after the study's
      filter.
    columns:
      - {name: site_code, data_type: varchar, description: The site.}
      - {name: truth, data_type: varchar, description: "`observer` or `lidar`."}
      - {name: high_cloud, data_type: varchar, description: "`present`, `absent` or `unobservable`."}
      - name: total_cloud_tenths
        data_type: double
        description: "The reported total cloud, in tenths. NULL for lidar."
      - {name: n_all, data_type: bigint, description: Reports or soundings.}
      - {name: n_filtered, data_type: bigint, description: Those in the filtered sample.}
