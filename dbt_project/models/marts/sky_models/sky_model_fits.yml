models:
  - name: sky_model_fits
    description: One row per trained model and the period or station it predicted.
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
      - name: train_stations
        data_type: varchar[]
        description: Every station trained on.
      - name: model_key
        data_type: varchar
        description: The name of the saved entry in the home's `models` folder.
      - name: n_training_minutes
        data_type: bigint
        description: Minutes in the training sample.
      - name: trained_from_utc
        data_type: timestamp
        description: The first of them.
      - name: trained_to_utc
        data_type: timestamp
        description: The last of them.
      - name: features
        data_type: varchar[]
        description: The model's inputs.
      - name: importances
        data_type: double[]
        description: Each feature's share of importance, for the study's tree models.
      - name: hyperparameters
        data_type: varchar
        description: 'JSON: the winner of the grid, or the recipe of `skyhouse`.'
      - name: library_versions
        data_type: varchar
        description: 'JSON: the libraries that trained it.'
      - name: is_stale
        data_type: boolean
        description: True when the inputs or settings have changed since training.
