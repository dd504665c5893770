models:
  - name: high_cloud_model_scores
    description: >-
      One row per evaluation fold and class.
    columns:
      - {name: site_code, data_type: varchar, description: The site.}
      - name: model
        data_type: varchar
        description: "`skyhouse`, `calendar`, or one of the study's, such as `paper_xgboost`."
      - {name: protocol, data_type: varchar, description: "`blocked`, `chronological` or `repeated`."}
      - {name: sample, data_type: varchar, description: "`all` observable cases, or those `filtered` as in the study."}
      - {name: truth, data_type: varchar, description: "`observer` or `lidar`."}
      - {name: fold, data_type: integer, description: "The fold, from 1."}
      - {name: class, data_type: varchar, description: "`present` or `absent`."}
      - {name: n_cases, data_type: bigint, description: Reports or soundings of this class.}
      - name: roc_auc
        data_type: double
        description: "Area under the fold's ROC curve, the same for both classes. NULL if only one occurs."
      - name: roc_auc_low
        data_type: double
        description: "Lower end of its 95 % interval, which treats weeks as independent."
      - {name: roc_auc_high, data_type: double, description: Upper end of that interval.}
      - {name: precision, data_type: double, description: Share of the cases given this class that have it.}
      - {name: recall, data_type: double, description: Share of the cases of this class that were given it.}
      - {name: f1, data_type: double, description: Harmonic mean of precision and recall.}
      - name: is_simulated
        data_type: boolean
        description: "Whether the data are simulated, in which case no score is an accuracy."
      - name: is_stale
        data_type: boolean
        description: Whether data or settings have changed since the model was trained.
