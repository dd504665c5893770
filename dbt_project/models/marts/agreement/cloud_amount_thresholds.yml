models:
  - name: cloud_amount_thresholds
    description: One row per site, rule and candidate pair of thresholds of total cloud.
    columns:
      - {name: site_code, data_type: varchar, description: The site.}
      - {name: rule, data_type: varchar, description: "The rule of collocation: `as_described` or `as_published`."}
      - {name: clear_max_tenths, data_type: integer, description: The candidate keeps reports of at most this many tenths.}
      - {name: cloudy_min_tenths, data_type: integer, description: It also keeps reports of at least this many tenths.}
      - {name: n_pairs, data_type: bigint, description: Pairs of a sounding and a report.}
      - {name: n_neither, data_type: bigint, description: Pairs in which neither saw high cloud.}
      - {name: n_observer_only, data_type: bigint, description: Pairs in which only the observer saw it.}
      - {name: n_lidar_only, data_type: bigint, description: Pairs in which only the lidar saw it.}
      - {name: n_both, data_type: bigint, description: Pairs in which both saw it.}
      - {name: chi2_homogeneity, data_type: double, description: Chi-squared of the lidar's totals against the observer's (the study's equation 9).}
      - {name: p_homogeneity, data_type: double, description: Its p-value.}
      - {name: is_homogeneous, data_type: boolean, description: "Whether the p-value is above the significance level, 0.01 by default."}
      - {name: is_chosen, data_type: boolean, description: "Marks the homogeneous candidate with the most pairs, if there is one. Ties go to the lower chi-squared, then to the lower thresholds."}
