models:
  - name: published_scores
    description: >
      One row per study, site, model, truth and class, with the scores that the two studies print. They come from the
      authors' data, not from this warehouse.
    columns:
      - name: study
        data_type: varchar
        description: "`bipolar` (its Table 3, leaving one year out) or `high_cloud` (its Table A1, on the last 15 % of the filtered sample)."
      - name: site_code
        data_type: varchar
        description: The station or site that the study scored.
      - name: model
        data_type: varchar
        description: Named as in `sky_model_scores` and `high_cloud_model_scores`.
      - name: truth
        data_type: varchar
        description: What it was scored against, `radflux` labels, the `observer` or the `lidar`.
      - name: class
        data_type: varchar
        description: "`present` or `absent`. NULL in the bipolar study, which weights its three classes by their counts."
      - name: balanced_accuracy
        data_type: double
        description: From 0 to 1. NULL in the high-cloud study.
      - name: roc_auc
        data_type: double
        description: From 0 to 1, the same for both classes. NULL in the bipolar study.
      - name: precision
        data_type: double
        description: From 0 to 1.
      - name: recall
        data_type: double
        description: From 0 to 1.
      - name: f1
        data_type: double
        description: From 0 to 1.
