models:
  - name: sky_model_scores
    description: One row per evaluation fold, scored on held-out shortwave labels. A year needs them on five days.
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
      - name: n_cases
        data_type: bigint
        description: Minutes scored.
      - name: n_classes
        data_type: bigint
        description: How many of the three classes occur among them.
      - name: balanced_accuracy
        data_type: double
        description: Mean recall of the classes that occur, from 0 to 1.
      - name: weighted_precision
        data_type: double
        description: Precision averaged over classes by their true counts, from 0 to 1.
      - name: weighted_recall
        data_type: double
        description: Recall averaged likewise, which is the share of hits, from 0 to 1.
      - name: weighted_f1
        data_type: double
        description: F1 averaged likewise, from 0 to 1.
      - name: is_stale
        data_type: boolean
        description: True when the inputs or settings have changed since training.
