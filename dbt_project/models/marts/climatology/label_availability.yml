models:
  - name: label_availability
    description: One row per station, with how many of its minutes have a sky condition. Table 2 of the bipolar study.
    columns:
      - name: station_code
        data_type: varchar
        description: Three upper-case letters.
      - name: n_minutes
        data_type: bigint
        description: Minutes with any data. A five-minute row counts as five.
      - name: n_labelled
        data_type: bigint
        description: Minutes with a sky condition.
      - name: labelled_pct
        data_type: double
        description: Their share, in percent.
      - name: n_labelled_sw
        data_type: bigint
        description: Minutes labelled from shortwave.
      - name: n_labelled_lw
        data_type: bigint
        description: Minutes labelled from longwave.
      - name: n_labelled_without_humidity
        data_type: bigint
        description: Of those, the minutes that rest on the humidity fallback.
