models:
  - name: sky_feature_importance
    description: One row per station, tree model of the study and feature (the study's Figure 5).
    columns:
      - name: station_code
        data_type: varchar
        description: Three upper-case letters.
      - name: model
        data_type: varchar
        description: '`paper_random_forest` or `paper_xgboost`.'
      - name: feature
        data_type: varchar
        description: The name of the input.
      - name: importance
        data_type: double
        description: Share of the impurity decrease (forest) or mean gain (XGBoost), from 0 to 1, averaged over the station's folds.
