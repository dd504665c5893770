models:
  - name: high_cloud_confusion_counts
    description: >-
      One row per evaluation fold and cell of its confusion matrix that is not empty.
    columns:
      - {name: site_code, data_type: varchar, description: The site.}
      - name: model
        data_type: varchar
        description: "`skyhouse`, `calendar`, or one of the study's, such as `paper_xgboost`."
      - {name: protocol, data_type: varchar, description: "`blocked`, `chronological` or `repeated`."}
      - {name: sample, data_type: varchar, description: "`all` observable cases, or those `filtered` as in the study."}
      - {name: truth, data_type: varchar, description: "`observer` or `lidar`."}
      - {name: fold, data_type: integer, description: "The fold, from 1."}
      - {name: true_class, data_type: varchar, description: "`present` or `absent`."}
      - {name: predicted_class, data_type: varchar, description: "`present` from a probability of 0.5 up."}
      - {name: n_cases, data_type: bigint, description: Reports or soundings.}
