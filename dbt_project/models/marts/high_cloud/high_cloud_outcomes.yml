models:
  - name: high_cloud_outcomes
    description: >-
      One row per model, protocol, sample, fold and report or lidar sounding that it was tested on. Every score is
      computed from these rows.
    config:
      materialized: partitioned
      meta: {partitions: int_high_cloud_scored_sites, partition_by: [site_code]}
    columns:
      - {name: site_code, data_type: varchar, description: The site.}
      - name: model
        data_type: varchar
        description: "`skyhouse`, `calendar`, or one of the study's, such as `paper_xgboost`."
      - {name: protocol, data_type: varchar, description: "`blocked`, `chronological` or `repeated`."}
      - {name: sample, data_type: varchar, description: "`all` observable cases, or those `filtered` as in the study."}
      - {name: truth, data_type: varchar, description: "`observer` or `lidar`."}
      - {name: fold, data_type: integer, description: "The fold, from 1."}
      - {name: time_utc, data_type: timestamp, description: The time of the profile.}
      - {name: seen_at_utc, data_type: timestamp, description: The time of the report or sounding.}
      - {name: true_class, data_type: varchar, description: "`present` or `absent`."}
      - {name: predicted_class, data_type: varchar, description: "`present` from a probability of 0.5 up."}
      - {name: probability, data_type: double, description: "The model's answer, 0 to 1."}
