unit_tests:
  - name: one_report_counts_and_doubted_values_do_not
    model: stg_observer_reports
    given:
      - input: source('raw', 'settings')
        rows: [{name: observers.max_rihmi_flag, value: "2"}]
      - input: ref('stg_files')
        rows:
          - {file_id: 1, file_rank: 1, status: superseded}
          - {file_id: 2, file_rank: 2, status: loaded}
          - {file_id: 3, file_rank: 3, status: loaded}
      - input: source('raw', 'observer_reports')
        format: csv
        rows: |
          file_id,site_code,code_scheme,high_form_code,high_form_flag,correction
          1,by_rank,synop,1,,
          2,by_rank,synop,2,,
          3,by_rank,synop,3,,
          2,corrected,synop,1,,0
          3,corrected,synop,2,,1
          2,blank,isd,,9,
          3,blank,rp5,4,,
          2,restored,rihmi,5,2,
          2,doubtful,rihmi,5,3,
          2,suspect,isd,5,2,
          2,passed,isd,5,5,
    expect:
      rows:
        - {site_code: by_rank, high_form_code: 2, has_doubted_value: false}
        - {site_code: corrected, high_form_code: 2, has_doubted_value: false}
        - {site_code: blank, high_form_code: 4, has_doubted_value: false}
        - {site_code: restored, high_form_code: 5, has_doubted_value: false}
        - {site_code: doubtful, high_form_code: null, has_doubted_value: true}
        - {site_code: suspect, high_form_code: null, has_doubted_value: true}
        - {site_code: passed, high_form_code: 5, has_doubted_value: false}
