models:
  - name: high_cloud_roc_curves
    description: >-
      One row per site, model, protocol, sample, truth and threshold, with the folds pooled. Each curve also starts
      from (0, 0).
    columns:
      - {name: site_code, data_type: varchar, description: The site.}
      - name: model
        data_type: varchar
        description: "`skyhouse`, `calendar`, or one of the study's, such as `paper_xgboost`."
      - {name: protocol, data_type: varchar, description: "`blocked`, `chronological` or `repeated`."}
      - {name: sample, data_type: varchar, description: "`all` observable cases, or those `filtered` as in the study."}
      - {name: truth, data_type: varchar, description: "`observer` or `lidar`."}
      - name: threshold
        data_type: double
        description: "The probability from which a case counts as `present`, in steps of 0.01."
      - {name: false_positive_rate, data_type: double, description: Share of the absent cases that reach it.}
      - {name: true_positive_rate, data_type: double, description: Share of the present cases that reach it.}
