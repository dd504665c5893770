models:
  - name: sky_minutes
    description: One row per station and minute with data. A measurement is NULL where it is missing, doubted by its provider or removed by quality control; an estimate is NULL where none is possible.
    columns:
      - name: station_code
        data_type: varchar
        description: Three upper-case letters.
      - name: time_utc
        data_type: timestamp
        description: Start of the averaging interval.
      - name: step_minutes
        data_type: utinyint
        description: Length of the averaging interval, in minutes.
      - name: solar_zenith_deg
        data_type: double
        description: Geometric zenith angle of the sun in the middle of the interval, in degrees.
      - name: sky_condition
        data_type: varchar
        description: '`clear`, `cloudy` or `overcast`, from `cloud_fraction` and the limits in the settings.'
      - name: label_source
        data_type: varchar
        description: '`sw` where the shortwave fraction exists, else `lw`.'
      - name: cloud_fraction
        data_type: double
        description: The shortwave fraction where it exists, else the longwave one, 0 to 1. Never build a trend on this mix.
      - name: cloud_fraction_sw
        data_type: double
        description: Sky cover from diffuse sunlight (Long et al. 2006), 0 to 1. Needs a zenith angle under 78.5 degrees.
      - name: cloud_fraction_lw
        data_type: double
        description: Sky cover from longwave (Long and Turner 2008), 0 to 1. It mostly misses thin high cloud.
      - name: cloud_fraction_apcada
        data_type: double
        description: Cloud amount in the manner of APCADA (Dürr and Philipona 2004), 0 to 1.
      - name: cloud_fraction_van_den_broeke
        data_type: double
        description: Longwave-equivalent cloudiness (van den Broeke et al. 2006), 0 to 1. It blends cover with opacity.
      - name: swd_w_m2
        data_type: double
        description: Downward shortwave from the global pyranometer, in W/m², with its night-time offset.
      - name: dni_w_m2
        data_type: double
        description: Direct shortwave normal to the beam, in W/m².
      - name: dif_w_m2
        data_type: double
        description: Diffuse shortwave, in W/m².
      - name: swu_w_m2
        data_type: double
        description: Upward shortwave, in W/m².
      - name: lwd_w_m2
        data_type: double
        description: Downward longwave, in W/m².
      - name: lwu_w_m2
        data_type: double
        description: Upward longwave, in W/m².
      - name: air_temperature_k
        data_type: double
        description: Air temperature, in K.
      - name: relative_humidity_pct
        data_type: double
        description: Relative humidity as measured, in percent.
      - name: pressure_hpa
        data_type: double
        description: Station pressure, in hPa.
      - name: swd_best_w_m2
        data_type: double
        description: Direct plus diffuse where both are sound, else global, in W/m². Zero in the dark.
      - name: swd_clear_w_m2
        data_type: double
        description: Downward shortwave under a cloudless sky, in W/m².
      - name: dif_clear_w_m2
        data_type: double
        description: Diffuse shortwave under a cloudless sky, in W/m².
      - name: direct_clear_w_m2
        data_type: double
        description: Direct shortwave on the horizontal under a cloudless sky, in W/m².
      - name: swu_clear_w_m2
        data_type: double
        description: Upward shortwave under a cloudless sky, in W/m².
      - name: lwd_clear_w_m2
        data_type: double
        description: Downward longwave under a cloudless sky, in W/m², at most the measured value.
      - name: lwd_clear_unclamped_w_m2
        data_type: double
        description: The same before it is limited to the measured value, in W/m².
      - name: lwu_clear_w_m2
        data_type: double
        description: Measured upward longwave on minutes flagged clear, in W/m².
      - name: cloud_effect_sw_w_m2
        data_type: double
        description: Cloud radiative effect on downward shortwave, best minus clear-sky, in W/m².
      - name: cloud_effect_net_sw_w_m2
        data_type: double
        description: The same on downward minus upward shortwave, in W/m².
      - name: cloud_effect_lw_w_m2
        data_type: double
        description: Cloud radiative effect on downward longwave, measured minus clear-sky, in W/m².
      - name: transmissivity
        data_type: double
        description: Best downward shortwave over its clear-sky value.
      - name: cloud_optical_depth
        data_type: double
        description: Visible optical depth of an overcast sky (Barnard et al. 2008). Only indicative over snow.
      - name: is_ice_cloud
        data_type: boolean
        description: Whether the optical depth assumes ice rather than water.
      - name: cloud_temperature_k
        data_type: double
        description: Cloud radiating temperature, in K, where the longwave fraction is 0.5 or more.
      - name: clear_flag
        data_type: smallint
        description: 1 clear by shortwave, 2 and 3 clear by longwave, 9 longwave below its clear-sky estimate, else 0.
      - name: humidity_source
        data_type: varchar
        description: 'Humidity behind the longwave estimates: `measured`, `carried` over a short gap, or `fallback`.'
      - name: days_to_sw_fit
        data_type: smallint
        description: Days to the nearest real fit of clear-sky shortwave.
      - name: days_to_lw_fit
        data_type: smallint
        description: Days to the nearest real fit of clear-sky longwave.
      - name: year
        data_type: smallint
        description: Calendar year in UTC.

unit_tests:
  - name: labels_come_from_shortwave_else_longwave
    model: sky_minutes
    given:
      - input: source('raw', 'settings')
        rows: [{name: labels.clear_below, value: "0.1"}, {name: labels.overcast_above, value: "0.9"}]
      - input: ref('int_radflux_minutes')
        format: csv
        rows: |
          year,cloud_fraction_sw,cloud_fraction_lw
          1,0.099,1
          2,0.1,0
          3,0.9,
          4,,0.901
          5,,
    expect:
      format: csv
      rows: |
        year,sky_condition,label_source
        1,clear,sw
        2,cloudy,sw
        3,cloudy,sw
        4,overcast,lw
        5,,
