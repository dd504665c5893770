sources:
  - name: raw
    tables:
      - {name: lidar_soundings, description: One row per file and sounding that someone has already judged.}
      - {name: lidar_signals, description: "One row per file, profile and channel, as delivered."}
