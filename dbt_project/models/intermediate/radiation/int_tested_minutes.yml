# At noon on the March equinox the sun stands 60 degrees from the zenith at 60 N, so mu is 0.5 and Sa is 1379 W/m2.
unit_tests:
  - name: shortwave_tests_pass_fail_or_cannot_be_run
    model: int_tested_minutes
    given:
      - input: ref('sites')
        rows: [{site_code: MID, latitude: 59.9, longitude: 1.8, elevation_m: 0}]
      - input: ref('stg_radiation_minutes')
        format: csv
        rows: |
          station_code,time_utc,step_minutes,swd_w_m2,dni_w_m2,dif_w_m2,pressure_hpa
          MID,2021-03-20 11:57,1,500,850,75,1000
          MID,2021-03-20 11:58,1,800,850,75,1000
          MID,2021-03-20 11:59,1,1010,,,
          MID,2021-03-20 12:00,1,500,915,42,1000
          MID,2021-03-20 12:01,1,500,0,495,1000
          MID,2021-03-20 12:02,1,100,0,107,1000
          MID,2021-03-20 12:03,1,-5,,,
          MID,2021-03-20 23:00,1,-7,0,0,1000
    expect:
      format: csv
      rows: |
        time_utc,qc_swd_possible,qc_swd_usual,qc_closure,qc_diffuse_ratio,qc_tracker,qc_rayleigh,qc_swd_polar
        2021-03-20 11:57,true,true,true,true,true,true,
        2021-03-20 11:58,true,false,false,true,true,true,
        2021-03-20 11:59,false,false,,,,,
        2021-03-20 12:00,true,true,true,true,,false,
        2021-03-20 12:01,true,true,true,true,false,,
        2021-03-20 12:02,true,true,true,false,true,,
        2021-03-20 12:03,false,false,,,,,
        2021-03-20 23:00,true,true,,,,,

  - name: longwave_limits_depend_on_the_kind_of_site
    model: int_tested_minutes
    given:
      - input: ref('sites')
        rows:
          - {site_code: MID, latitude: 47, longitude: 0, elevation_m: 500}
          - {site_code: SEA, latitude: 79, longitude: 0, elevation_m: 10}
          - {site_code: TOP, latitude: -75, longitude: 0, elevation_m: 3200}
      - input: ref('stg_radiation_minutes')
        format: csv
        rows: |
          station_code,time_utc,step_minutes,lwd_w_m2,lwu_w_m2,air_temperature_k
          MID,2021-06-01,1,35,,
          TOP,2021-06-01,1,35,,
          TOP,2021-06-02,1,55,80,195
          TOP,2021-06-03,1,110,80,195
          SEA,2021-06-01,1,70,400,250
          SEA,2021-06-02,1,200,220,520
    expect:
      format: csv
      rows: |
        station_code,lwd_w_m2,qc_lwd_possible,qc_lwd_usual,qc_lwd_polar,qc_lwd_to_air,qc_lwu_to_air,qc_lwd_to_lwu
        MID,35,false,false,,,,
        TOP,35,true,false,,,,
        TOP,55,true,true,,true,true,true
        TOP,110,true,true,,false,true,false
        SEA,70,true,true,false,false,false,false
        SEA,200,true,true,true,,,true
