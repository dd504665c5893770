sources:
  - name: raw
    tables:
      - {name: source_files, description: The ledger. One row per file loaded or rejected.}
      - {name: file_spans, description: "One row per file, raw table, site and month, with a checksum of its rows."}
      - {name: file_positions, description: One row per position that a file states.}
      - {name: former_extents, description: The period and sites that a file had before it was read again.}
      - {name: settings, description: "One row per resolved setting, as JSON."}
      - {name: sites, description: One row per site that is or was in the settings.}
  - name: meta
    tables:
      - {name: built_partitions, description: One row per partition that a partitioned model holds.}
      - {name: runs, description: One row per run that published.}
      - {name: check_results, description: One row per run and check.}
