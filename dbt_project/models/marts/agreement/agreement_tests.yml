unit_tests:
  - name: tolerances_end_where_each_rule_says
    model: lidar_observer_pairs
    given:
      - &pairing_settings
        input: source('raw', 'settings')
        format: csv
        rows: |
          name,value
          observers.cirrus_base_m,8000
          observers.tolerance_s,3720
          observers.cirrus_tolerance_s,1920
          observers.published_tolerance_s,3900
          observers.published_cirrus_tolerance_s,2100
          observers.night_zenith_deg,90
      - input: ref('cloud_observations')
        rows: [{site_code: a, time_utc: "2020-01-01 12:00:00", high_cloud: present, high_cloud_form: Ci}]
      - input: ref('lidar_observations')
        format: csv
        rows: |
          site_code,time_utc,high_cloud,base_height_m
          a,2020-01-01 10:58:00,absent,
          a,2020-01-01 13:02:00,present,7999
          a,2020-01-01 13:02:01,present,
          a,2020-01-01 13:04:59,present,7999
          a,2020-01-01 13:05:00,present,7999
          a,2020-01-01 11:28:00,present,9000
          a,2020-01-01 12:32:00,present,8000
          a,2020-01-01 12:32:01,present,8000
          a,2020-01-01 12:34:59,present,8000
          a,2020-01-01 12:35:00,present,8000
    expect:
      format: csv
      rows: |
        rule,sounding_time_utc,separation_s
        as_described,2020-01-01 10:58:00,3720
        as_described,2020-01-01 13:02:00,3720
        as_described,2020-01-01 11:28:00,1920
        as_described,2020-01-01 12:32:00,1920
        as_published,2020-01-01 10:58:00,3720
        as_published,2020-01-01 13:02:00,3720
        as_published,2020-01-01 13:02:01,3721
        as_published,2020-01-01 13:04:59,3899
        as_published,2020-01-01 11:28:00,1920
        as_published,2020-01-01 12:32:00,1920
        as_published,2020-01-01 12:32:01,1921
        as_published,2020-01-01 12:34:59,2099

  - name: a_sounding_takes_its_sites_nearest_usable_report_and_the_earlier_of_a_tie
    model: lidar_observer_pairs
    given:
      - *pairing_settings
      - input: ref('cloud_observations')
        format: csv
        rows: |
          site_code,time_utc,high_cloud,high_cloud_form,solar_zenith_deg
          a,2020-12-01 12:00:00,absent,,89
          a,2020-12-01 12:25:00,unobservable,,89
          a,2020-12-01 13:00:00,present,Cs,90
          b,2020-12-01 12:30:00,present,Ci,
      - input: ref('lidar_observations')
        format: csv
        rows: |
          site_code,time_utc,high_cloud
          a,2020-12-01 12:00:00,absent
          a,2020-12-01 12:10:00,unobservable
          a,2020-12-01 12:30:00,present
          a,2020-12-01 12:30:01,absent
    expect:
      format: csv
      rows: |
        rule,sounding_time_utc,report_time_utc,situation,daylight,season
        as_described,2020-12-01 12:00:00,2020-12-01 12:00:00,neither,day,DJF
        as_described,2020-12-01 12:30:00,2020-12-01 12:00:00,lidar_only,day,DJF
        as_described,2020-12-01 12:30:01,2020-12-01 13:00:00,observer_only,night,DJF
        as_published,2020-12-01 12:00:00,2020-12-01 12:00:00,neither,day,DJF
        as_published,2020-12-01 12:30:00,2020-12-01 12:00:00,lidar_only,day,DJF
        as_published,2020-12-01 12:30:01,2020-12-01 12:00:00,neither,day,DJF
