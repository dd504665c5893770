models:
  - name: high_cloud_models
    description: >-
      One row per site, model, protocol, fold and training sample. The study's UMAP projection is listed too.
    columns:
      - {name: site_code, data_type: varchar, description: The site.}
      - name: model
        data_type: varchar
        description: "`skyhouse`, `calendar`, or one of the study's, such as `paper_xgboost`."
      - name: protocol
        data_type: varchar
        description: "As in the scores, or `final` for the model trained on every report. NULL for `umap`."
      - {name: fold, data_type: integer, description: "The fold, from 1, and 0 for `final`."}
      - {name: training_sample, data_type: varchar, description: "`all` observable reports, or the `filtered` ones."}
      - name: model_key
        data_type: varchar
        description: "Its folder under the home's `models/`, named by a digest of its data, settings and code."
      - name: parameters
        data_type: varchar
        description: "Hyperparameters, and for our models the chosen features, as JSON."
      - {name: n_training_cases, data_type: bigint, description: Reports that it was trained on.}
      - name: is_simulated
        data_type: boolean
        description: "Whether the data are simulated, in which case no score is an accuracy."
      - name: is_stale
        data_type: boolean
        description: Whether data or settings have changed since the model was trained.
