models:
  - name: quality_checks
    description: One row per Great Expectations check, from the last run that changed the marts.
    columns:
      - {name: suite, data_type: varchar, description: The rows under test.}
      - {name: check_name, data_type: varchar, description: Unique within its suite.}
      - {name: description, data_type: varchar, description: What holds when it passes.}
      - {name: blocks_publishing, data_type: boolean, description: "Whether a failure stops the run, rather than warns."}
      - {name: passed, data_type: boolean, description: Whether it held.}
      - {name: details, data_type: varchar, description: "How often it failed, and the first cases. NULL if it passed."}
      - {name: run_id, data_type: integer, description: The run in `runs`.}
