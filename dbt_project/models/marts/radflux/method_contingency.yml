models:
  - name: method_contingency
    description: One row per station, daylight or not, pair of cloud-fraction methods and pair of sky conditions that occurs, over the minutes that both methods label. Each pair of methods stands once.
    columns:
      - name: station_code
        data_type: varchar
        description: Three upper-case letters.
      - name: is_daylight
        data_type: boolean
        description: Whether the sun is above the horizon.
      - name: method_a
        data_type: varchar
        description: "`sw`, `lw` or `apcada`."
      - name: method_b
        data_type: varchar
        description: "`lw`, `apcada` or `van_den_broeke`."
      - name: sky_condition_a
        data_type: varchar
        description: "`clear`, `cloudy` or `overcast` by the first method."
      - name: sky_condition_b
        data_type: varchar
        description: The same by the second method.
      - name: n_minutes
        data_type: bigint
        description: Rows of `sky_minutes` with that pair of conditions.
      - name: share
        data_type: double
        description: Their share of the table of this station, daylight and pair of methods, 0 to 1.

unit_tests:
  - name: methods_are_compared_only_where_both_give_a_label
    model: method_contingency
    given:
      - input: source('raw', 'settings')
        rows:
          - {name: labels.clear_below, value: '0.1'}
          - {name: labels.overcast_above, value: '0.9'}
      - input: ref('int_radflux_minutes')
        format: sql
        rows: |
          select 'XNY' as station_code, null::double as cloud_fraction_apcada, *
          from (values (60, 0, 0, null), (60, 0.05, 0, null), (60, 1, 0.5, null), (60, 0, 0, null), (100, null, 1, 0.9))
              as minutes (solar_zenith_deg, cloud_fraction_sw, cloud_fraction_lw, cloud_fraction_van_den_broeke)
    expect:
      format: csv
      rows: |
        is_daylight,method_a,method_b,sky_condition_a,sky_condition_b,n_minutes,share
        true,sw,lw,clear,clear,3,0.75
        true,sw,lw,overcast,cloudy,1,0.25
        false,lw,van_den_broeke,overcast,cloudy,1,1
