models:
  - name: sky_grid_scores
    description: One row per grid search of the study, candidate and inner fold.
    columns:
      - name: model
        data_type: varchar
        description: '`skyhouse`, `paper_knn`, `paper_random_forest` or `paper_xgboost`.'
      - name: protocol
        data_type: varchar
        description: 'What was held out: `leave_one_year_out`, `held_out_months`, `held_out_days`, `coldest_days`, `cross_station` or `leave_one_station_out`.'
      - name: train_station
        data_type: varchar
        description: The station trained on.
      - name: fold
        data_type: integer
        description: The held-out year, month modulo 4, or three-day block modulo 4. NULL under the other protocols.
      - name: hyperparameters
        data_type: varchar
        description: The candidate, as JSON. A null depth is unlimited.
      - name: inner_fold
        data_type: integer
        description: From 0 to 4.
      - name: balanced_accuracy
        data_type: double
        description: On that inner fold, from 0 to 1. The highest mean wins.
      - name: model_key
        data_type: varchar
        description: The name of the saved entry in the home's `models` folder.
