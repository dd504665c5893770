models:
  - name: lidar_layers
    description: One row per cloud layer found in a lidar sounding.
    columns:
      - {name: site_code, data_type: varchar, description: The site.}
      - {name: time_utc, data_type: timestamp, description: Start of the sounding.}
      - {name: layer_number, data_type: integer, description: 1 for the sounding's lowest layer.}
      - {name: base_height_m, data_type: double, description: "Base above ground, in m."}
      - {name: top_height_m, data_type: double, description: "Top above ground, in m."}
      - {name: is_top_apparent, data_type: boolean, description: "Whether nothing was seen above, so that the true top may be higher."}
      - {name: scattering_ratio, data_type: double, description: Peak backscatter over that of clear air. NULL without a molecular return below.}
      - {name: optical_depth, data_type: double, description: "From the dimming of the molecular return, corrected for the thinning of the air. NULL unless that return is seen on both sides."}
      - {name: optical_depth_error, data_type: double, description: Its standard error from noise alone.}
      - {name: optical_depth_uncorrected, data_type: double, description: "By the high-cloud study's equation 3, which takes the air as equally dense at base and top."}
      - {name: m44, data_type: double, description: "Element 44 of the normalised backscattering matrix, weighted by the return. NULL unless measured."}
      - {name: is_high, data_type: boolean, description: Whether the base is at or above the site's `high_cloud_base_m`.}
      - {name: is_specular, data_type: boolean, description: "Whether its ice plates lie level. NULL without m44, or where a missing value leaves the test open."}

unit_tests:
  - name: specular_test_and_high_base_include_their_limits
    model: lidar_layers
    given:
      - input: source('raw', 'settings')
        rows:
          - {name: lidar.specular_min_scattering_ratio, value: "10"}
          - {name: lidar.specular_max_optical_depth, value: "1"}
          - {name: lidar.specular_max_m44, value: "-0.4"}
      - input: ref('sites')
        rows: [{site_code: a, high_cloud_base_m: 6000}]
      - input: ref('int_lidar_soundings')
        format: sql
        rows: |
          select 'a' as site_code, timestamp '2021-01-01' as time_utc, list({
              base_height_m: base::double, top_height_m: 9000::double, is_top_apparent: false,
              scattering_ratio: ratio::double, optical_depth: depth::double, optical_depth_error: 0::double,
              optical_depth_uncorrected: 0::double, m44: m44::double
          } order by base) as layers
          from (values
              (5999, 10, 1, -0.4), (6000, 9.9, 1, -0.4), (6001, 10, 1.1, -0.4), (6002, 10, 1, -0.39),
              (6003, 2, 1, null), (6004, 10, null, -0.4), (6005, 10, null, 0)
          ) as cases (base, ratio, depth, m44)
    expect:
      rows:
        - {layer_number: 1, is_high: false, is_specular: true}
        - {layer_number: 2, is_high: true, is_specular: false}
        - {layer_number: 3, is_high: true, is_specular: false}
        - {layer_number: 4, is_high: true, is_specular: false}
        - {layer_number: 5, is_high: true, is_specular: null}
        - {layer_number: 6, is_high: true, is_specular: null}
        - {layer_number: 7, is_high: true, is_specular: false}
