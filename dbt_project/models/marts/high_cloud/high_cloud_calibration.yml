models:
  - name: high_cloud_calibration
    description: >-
      One row per site, model, protocol, sample, truth and tenth of the range of probabilities.
    columns:
      - {name: site_code, data_type: varchar, description: The site.}
      - name: model
        data_type: varchar
        description: "`skyhouse`, `calendar`, or one of the study's, such as `paper_xgboost`."
      - {name: protocol, data_type: varchar, description: "`blocked`, `chronological` or `repeated`."}
      - {name: sample, data_type: varchar, description: "`all` observable cases, or those `filtered` as in the study."}
      - {name: truth, data_type: varchar, description: "`observer` or `lidar`."}
      - {name: bin_start, data_type: double, description: The lowest probability of the bin.}
      - {name: n_cases, data_type: bigint, description: Outcomes in the bin.}
      - {name: mean_probability, data_type: double, description: Their mean probability.}
      - {name: observed_share, data_type: double, description: The share of them with high cloud.}
