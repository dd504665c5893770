name: skyhouse
profile: skyhouse
config-version: 2

flags:
  send_anonymous_usage_stats: false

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
