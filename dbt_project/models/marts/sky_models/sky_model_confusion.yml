models:
  - name: sky_model_confusion
    description: One row per evaluation fold, shortwave label and predicted class.
    columns:
      - name: model
        data_type: varchar
        description: '`skyhouse`, `paper_knn`, `paper_random_forest` or `paper_xgboost`.'
      - name: protocol
        data_type: varchar
        description: 'What was held out: `leave_one_year_out`, `held_out_months`, `held_out_days`, `coldest_days`, `cross_station` or `leave_one_station_out`.'
      - name: normalization
        data_type: varchar
        description: The study's scaling, `absolute` or `relative`; `none` for `skyhouse`.
      - name: train_station
        data_type: varchar
        description: The station trained on, or `pooled` for the stations in `sky_stations.pool_stations`.
      - name: test_station
        data_type: varchar
        description: The station predicted.
      - name: fold
        data_type: integer
        description: The held-out year, month modulo 4, or three-day block modulo 4. NULL under the other protocols.
      - name: true_class
        data_type: varchar
        description: 'The shortwave label: `clear`, `cloudy` or `overcast`.'
      - name: predicted_class
        data_type: varchar
        description: '`clear`, `cloudy` or `overcast`.'
      - name: n_cases
        data_type: bigint
        description: Held-out minutes.
      - name: is_stale
        data_type: boolean
        description: True when the inputs or settings have changed since training.
