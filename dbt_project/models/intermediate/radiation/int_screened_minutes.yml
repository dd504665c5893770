unit_tests:
  - name: only_limits_tracker_and_rayleigh_remove_values
    model: int_screened_minutes
    given:
      - input: source('raw', 'settings')
        rows: [{name: radflux.method, value: '"skyhouse"'}]
      - input: ref('int_tested_minutes')
        format: csv
        rows: |
          swd_w_m2,dni_w_m2,dif_w_m2,qc_swd_possible,qc_dni_possible,qc_dif_possible,qc_closure,qc_tracker,qc_rayleigh
          1,1,1,true,true,true,false,,
          2,2,2,false,true,true,,true,true
          3,3,3,true,true,true,true,false,
          4,4,4,true,true,true,true,,false
    expect:
      format: csv
      rows: |
        swd_w_m2,dni_w_m2,dif_w_m2
        1,1,1
        ,2,2
        3,,
        4,4,
