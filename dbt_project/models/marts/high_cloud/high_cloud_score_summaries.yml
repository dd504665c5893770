models:
  - name: high_cloud_score_summaries
    description: >-
      One row per site, model, protocol, sample and truth: the mean over folds, beside the calendar baseline.
    columns:
      - {name: site_code, data_type: varchar, description: The site.}
      - name: model
        data_type: varchar
        description: "`skyhouse`, `calendar`, or one of the study's, such as `paper_xgboost`."
      - {name: protocol, data_type: varchar, description: "`blocked`, `chronological` or `repeated`."}
      - {name: sample, data_type: varchar, description: "`all` observable cases, or those `filtered` as in the study."}
      - {name: truth, data_type: varchar, description: "`observer` or `lidar`."}
      - {name: n_folds, data_type: bigint, description: Folds in which both classes occur.}
      - {name: n_cases, data_type: bigint, description: Reports or soundings scored.}
      - {name: roc_auc, data_type: double, description: Mean of the folds' ROC AUC.}
      - name: roc_auc_low
        data_type: double
        description: "Lower end of its 95 % interval, which treats weeks as independent."
      - {name: roc_auc_high, data_type: double, description: Upper end of that interval.}
      - name: calendar_roc_auc
        data_type: double
        description: The same for the model that knows only hour and season.
      - {name: gain, data_type: double, description: "`roc_auc` less `calendar_roc_auc`."}
      - {name: gain_low, data_type: double, description: "Lower end of its 95 % interval, paired by week."}
      - {name: gain_high, data_type: double, description: Upper end of that interval.}
      - {name: brier_score, data_type: double, description: Mean squared error of the probabilities.}
      - name: is_simulated
        data_type: boolean
        description: "Whether the data are simulated, in which case no score is an accuracy."
      - name: is_stale
        data_type: boolean
        description: Whether data or settings have changed since the model was trained.
