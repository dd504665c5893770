models:
  - name: sky_observer_scores
    description: One row per station, period and source, scored against observers' total cloud under the limits of the labels.
    columns:
      - name: station_code
        data_type: varchar
        description: Three upper-case letters.
      - name: period
        data_type: varchar
        description: '`day`, or `night` with the sun below the horizon.'
      - name: source
        data_type: varchar
        description: '`skyhouse` for the classifier, or `longwave_label` for RADFLUX''s longwave cloud fraction.'
      - name: n_cases
        data_type: bigint
        description: Reports scored.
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
