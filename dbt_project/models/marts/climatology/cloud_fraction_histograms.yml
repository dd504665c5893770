models:
  - name: cloud_fraction_histograms
    description: One row per station, sample and tenth of cloud fraction. Figure 3 of the bipolar study.
    columns:
      - name: station_code
        data_type: varchar
        description: Three upper-case letters.
      - name: sample
        data_type: varchar
        description: "The fraction counted: `sw`, `lw`, `lw_daylight` (zenith angle under 80 degrees) or `combined` (shortwave, else longwave)."
      - name: bin_low
        data_type: double
        description: Lower edge, included, 0 to 0.9.
      - name: bin_high
        data_type: double
        description: Upper edge, included only when it is 1.
      - name: n_minutes
        data_type: bigint
        description: Minutes counted. A five-minute row counts as five.
      - name: share
        data_type: double
        description: Share of the sample's minutes, 0 to 1.
