sources:
  - name: raw
    tables:
      - {name: profile_levels, description: "One row per file, profile and level, in the file's own units."}
