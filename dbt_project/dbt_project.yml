name: skyhouse
profile: skyhouse
config-version: 2

flags:
  send_anonymous_usage_stats: false
  skip_nodes_if_on_run_start_fails: true

vars:
  # Rises with each script in MIGRATIONS of warehouse/database.py.
  warehouse_format: 1

on-run-start: "{{ require_warehouse() }}"

models:
  skyhouse:
    staging:
      +schema: staging
      +materialized: view
    intermediate:
      +schema: intermediate
      +materialized: table
    marts:
      +schema: marts
      +materialized: table
      +contract: {enforced: true}
      +persist_docs: {relation: true, columns: true}

seeds:
  +schema: staging
