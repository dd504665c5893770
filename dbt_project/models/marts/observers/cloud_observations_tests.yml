# A seed without rows stands for itself. Each case is a site of its own, named for what it shows.
unit_tests:
  - name: a_hidden_sky_is_never_absent
    model: cloud_observations
    given:
      - &amounts {input: ref('cloud_amount_codes')}
      - &forms {input: ref('high_cloud_form_codes')}
      - &sites {input: ref('sites'), rows: []}
      - &settings
        input: source('raw', 'settings')
        rows: [{name: observers.clear_max_tenths, value: "0"}, {name: observers.cloudy_min_tenths, value: "4"}]
      - input: ref('stg_observer_reports')
        format: csv
        rows: |
          site_code,code_scheme,code_table,total_amount_code,low_amount_code,high_form_code
          clear,synop,wmo,0,,
          no_cloud_group,synop,wmo,2,,
          fog,synop,wmo,9,,0
          no_total,synop,wmo,,,0
          closed_deck,rp5,wmo,8,8,0
          wmo_8,isd,wmo,3,1,8
          rihmi_8,rihmi,rihmi,9,9,8
          rihmi_blank,rihmi,rihmi,0,0,
          rihmi_deck,rihmi,rihmi,10,10,0
          traces,rihmi,rihmi,11,0,1
          gaps,rihmi,rihmi,12,12,0
          undetermined,rihmi,rihmi,13,,0
    expect:
      format: csv
      rows: |
        site_code,total_cloud_tenths,high_cloud,high_cloud_form,is_in_filtered_sample
        clear,0,absent,,true
        no_cloud_group,2.5,unobservable,,false
        fog,,unobservable,,false
        no_total,,unobservable,,false
        closed_deck,10,unobservable,,true
        wmo_8,4,present,Cs,true
        rihmi_8,9,unobservable,,true
        rihmi_blank,0,unobservable,,true
        rihmi_deck,10,unobservable,,true
        traces,0,present,Ci,true
        gaps,10,absent,,true
        undetermined,,unobservable,,false

  - name: ch_9_is_a_hidden_sky_only_in_months_that_misuse_it
    model: cloud_observations
    given:
      - *amounts
      - *forms
      - *sites
      - *settings
      - input: ref('stg_observer_reports')
        format: csv
        rows: |
          site_code,time_utc,code_scheme,code_table,total_amount_code,low_amount_code,high_form_code
          a,2005-01-01,rp5,wmo,8,8,9
          a,2005-01-02,rp5,wmo,8,6,9
          a,2005-02-01,rp5,wmo,8,8,9
          a,2005-02-02,rp5,wmo,8,6,9
          a,2005-02-03,rp5,wmo,3,3,0
          a,2005-03-01,rp5,wmo,3,1,9
    expect:
      format: csv
      rows: |
        time_utc,high_cloud
        2005-01-01,unobservable
        2005-01-02,unobservable
        2005-02-01,unobservable
        2005-02-02,present
        2005-02-03,absent
        2005-03-01,present
