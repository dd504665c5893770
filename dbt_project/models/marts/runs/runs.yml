models:
  - name: runs
    description: One row per run that published.
    columns:
      - {name: run_id, data_type: integer, description: Counts from 1.}
      - {name: started_at_utc, data_type: timestamp, description: When it began.}
      - {name: finished_at_utc, data_type: timestamp, description: When it published.}
      - {name: skyhouse_version, data_type: varchar, description: The version that ran.}
      - {name: settings, data_type: varchar, description: "Every resolved setting by its dotted name, as JSON."}
      - {name: input_sha256, data_type: "varchar[]", description: Checksums of all files in the warehouse at that time.}
