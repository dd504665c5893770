models:
  - name: method_scores
    description: One row per station, truth, method and sample, with the errors of the method's cloud fraction.
    columns:
      - name: station_code
        data_type: varchar
        description: Three upper-case letters.
      - name: truth
        data_type: varchar
        description: "`observer` or `ceilometer`."
      - name: method
        data_type: varchar
        description: RADFLUX's `sw`, `lw` or `combined` fraction, `apcada` or `van_den_broeke`.
      - name: sample
        data_type: varchar
        description: "`all`, `day` (sun above the horizon) or `night`."
      - name: n_pairs
        data_type: bigint
        description: Rows of `cloud_fraction_pairs` scored.
      - name: bias
        data_type: double
        description: Mean of estimate minus truth, in cloud fraction.
      - name: mean_absolute_error
        data_type: double
        description: In cloud fraction.
      - name: root_mean_square_error
        data_type: double
        description: In cloud fraction.
      - name: correlation
        data_type: double
        description: Pearson's r; NULL when either side never varies.
      - name: share_within_1_okta
        data_type: double
        description: Share of pairs at most one okta apart after rounding both to oktas, 0 to 1.
      - name: share_within_2_oktas
        data_type: double
        description: The same for two oktas.
      - name: share_same_sky_condition
        data_type: double
        description: Share of pairs that get the same sky condition, 0 to 1.
