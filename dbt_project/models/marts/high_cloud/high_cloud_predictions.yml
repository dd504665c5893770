models:
  - name: high_cloud_predictions
    description: >-
      One row per site, profile time and model, also where the sky was hidden or nobody looked.
    columns:
      - {name: site_code, data_type: varchar, description: The site.}
      - {name: time_utc, data_type: timestamp, description: The time of the profile.}
      - name: model
        data_type: varchar
        description: "`skyhouse`, `calendar`, or one of the study's, such as `paper_xgboost`."
      - name: probability
        data_type: double
        description: "That an observer who can see the high level reports high cloud, 0 to 1. Scores on the sample `all` use it."
      - name: filtered_probability
        data_type: double
        description: "The same, given that the report passes the study's filter. Scores on the sample `filtered` use it. The study's own models learn only from that sample, so for them both columns are equal."
      - name: is_held_out
        data_type: boolean
        description: Whether the model saw no report from this day or the days beside it. Always true.
      - {name: fold, data_type: integer, description: "The blocked fold, from 1. NULL for the final model."}
      - {name: model_key, data_type: varchar, description: "The model behind `probability`, in `high_cloud_models`."}
      - name: is_simulated
        data_type: boolean
        description: "Whether the data are simulated, in which case no score is an accuracy."
      - name: is_stale
        data_type: boolean
        description: Whether data or settings have changed since the model was trained.
