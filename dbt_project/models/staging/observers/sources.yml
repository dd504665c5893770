sources:
  - name: raw
    tables:
      - {name: observer_reports, description: "One row per file, station and report, in the codes of its source."}
