sources:
  - name: raw
    tables:
      - {name: radiation_minutes, description: "One row per file, station and minute, as delivered."}
