models:
  - name: sky_condition_shares
    description: One row per station, sample and sky condition. Figure 4 of the bipolar study.
    columns:
      - name: station_code
        data_type: varchar
        description: Three upper-case letters.
      - name: sample
        data_type: varchar
        description: "The fraction counted: `sw`, `lw`, `lw_daylight` (zenith angle under 80 degrees) or `combined` (shortwave, else longwave)."
      - name: sky_condition
        data_type: varchar
        description: "`clear`, `cloudy` or `overcast`."
      - name: n_minutes
        data_type: bigint
        description: Minutes counted. A five-minute row counts as five.
      - name: share
        data_type: double
        description: Share of the sample's minutes, 0 to 1.
