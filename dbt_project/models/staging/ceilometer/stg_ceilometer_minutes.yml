unit_tests:
  - name: no_cloud_and_no_report_stay_distinct
    model: stg_ceilometer_minutes
    given:
      - input: ref('stg_files')
        rows:
          - {file_id: 1, file_rank: 1, status: loaded}
      - input: source('raw', 'ceilometer_minutes')
        rows:
          - {file_id: 1, station_code: NYA, time_utc: "2021-06-15 12:00", cloud_base_m: 850}
          - {file_id: 1, station_code: NYA, time_utc: "2021-06-15 12:01", cloud_base_m: 99999}
          - {file_id: 1, station_code: NYA, time_utc: "2021-06-15 12:02", cloud_amount_pct: 40}
    expect:
      rows:
        - {time_utc: "2021-06-15 12:00", cloud_amount_pct: null, is_cloud_detected: true, cloud_base_m: 850}
        - {time_utc: "2021-06-15 12:01", cloud_amount_pct: null, is_cloud_detected: false, cloud_base_m: null}
        - {time_utc: "2021-06-15 12:02", cloud_amount_pct: 40, is_cloud_detected: null, cloud_base_m: null}
