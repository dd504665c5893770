sources:
  - name: raw
    tables:
      - {name: ceilometer_minutes, description: "One row per file, station and ceilometer reading, as delivered."}
