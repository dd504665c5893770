models:
  - name: lidar_observer_situations
    description: One row per site, rule and situation that occurs, as in the study's Table 1.
    columns:
      - {name: site_code, data_type: varchar, description: The site.}
      - {name: rule, data_type: varchar, description: "The rule of collocation: `as_described` or `as_published`."}
      - {name: situation, data_type: varchar, description: "Who saw high cloud: `neither`, `observer_only`, `lidar_only` or `both`."}
      - {name: n_pairs, data_type: bigint, description: Pairs of a sounding and a report.}
      - {name: fraction_of_pairs, data_type: double, description: Their fraction of the rule's pairs.}
      - {name: mean_total_cloud_tenths, data_type: double, description: "Mean total cloud, in tenths."}
      - {name: n_up_to_2_tenths, data_type: bigint, description: Pairs with 2 tenths or less.}
      - {name: n_up_to_4_tenths, data_type: bigint, description: Pairs with 4 tenths or less.}
      - {name: n_from_5_tenths, data_type: bigint, description: Pairs with 5 tenths or more.}
