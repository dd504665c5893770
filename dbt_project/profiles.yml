skyhouse:
  target: warehouse
  outputs:
    warehouse:
      type: duckdb
      # `skyhouse run` points SKYHOUSE_DATABASE at its working copy. Plain `dbt build` works in place.
      path: "{{ env_var('SKYHOUSE_DATABASE', env_var('SKYHOUSE_HOME', '../skyhouse-data') ~ '/skyhouse.duckdb') }}"
      # Models run one at a time and DuckDB takes the cores: concurrent Python models would add up their memory.
      threads: 1
      config_options:
        autoinstall_known_extensions: false
        storage_compatibility_version: v1.2.0
        memory_limit: "{{ env_var('SKYHOUSE_MEMORY_LIMIT', '1500MB') }}"
      settings:
        TimeZone: UTC
