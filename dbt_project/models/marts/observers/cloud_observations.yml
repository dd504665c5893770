models:
  - name: cloud_observations
    description: One row per site and observer's report.
    columns:
      - {name: site_code, data_type: varchar, description: "The site, the radiation station, or else the WMO index."}
      - {name: time_utc, data_type: timestamp, description: Time of the report.}
      - {name: total_cloud_tenths, data_type: double, description: "Total cloud in tenths, 0 to 10; 2 oktas are 2.5 and 6 are 7.5. NULL if the sky is obscured or the amount not reported."}
      - {name: total_cloud_okta, data_type: utinyint, description: "Total cloud in oktas, 0 to 8."}
      - {name: total_cloud_fraction, data_type: double, description: "Total cloud from 0 to 1: oktas over 8 or tenths over 10, whichever was reported."}
      - {name: low_cloud_tenths, data_type: double, description: "Low cloud in tenths; in the WMO schemes, middle cloud where there is no low."}
      - {name: is_sky_obscured, data_type: boolean, description: Whether fog or the like hid the sky.}
      - {name: high_cloud, data_type: varchar, description: "`present`, `absent` or `unobservable`."}
      - {name: high_cloud_form, data_type: varchar, description: "`Ci`, `Cc`, `Cs`, or a mixture such as `Ci+Cs`. NULL unless high cloud is present."}
      - {name: is_in_filtered_sample, data_type: boolean, description: "Whether total cloud passes the thresholds in the settings: by default 0 tenths, or 4 and more."}
      - {name: solar_zenith_deg, data_type: double, description: "The sun's zenith angle in degrees. NULL if the site's position is unknown."}
      - {name: station_id, data_type: varchar, description: "The WMO index, where the file states one."}
      - {name: code_scheme, data_type: varchar, description: "`rihmi`, or `synop`, `rp5` or `isd`, which use the WMO's codes."}
      - {name: total_amount_code, data_type: utinyint, description: The amount as coded; see `staging.cloud_amount_codes`.}
      - {name: high_form_code, data_type: utinyint, description: The form as coded; see `staging.high_cloud_form_codes`.}
      - {name: has_doubted_value, data_type: boolean, description: Whether a value was set aside because of the provider's quality flag.}
