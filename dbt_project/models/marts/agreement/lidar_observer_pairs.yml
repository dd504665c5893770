models:
  - name: lidar_observer_pairs
    description: One row per rule and sounding that has a usable report within the rule's tolerance.
    columns:
      - {name: site_code, data_type: varchar, description: The site.}
      - {name: rule, data_type: varchar, description: "The rule of collocation: `as_described` or `as_published`."}
      - {name: sounding_time_utc, data_type: timestamp, description: Start of the sounding.}
      - {name: report_time_utc, data_type: timestamp, description: Time of the nearest usable report; the earlier of two equally near.}
      - {name: separation_s, data_type: double, description: "Time between the two, in s."}
      - {name: situation, data_type: varchar, description: "Who saw high cloud: `neither`, `observer_only`, `lidar_only` or `both`."}
      - {name: base_height_m, data_type: double, description: "Base of the lidar's high cloud above ground, in m. NULL if absent or unknown."}
      - {name: high_cloud_form, data_type: varchar, description: The observer's form.}
      - {name: total_cloud_tenths, data_type: double, description: "The observer's total cloud, in tenths."}
      - {name: is_in_filtered_sample, data_type: boolean, description: Whether total cloud passes the thresholds in the settings.}
      - {name: daylight, data_type: varchar, description: "`day` or `night` at the report's time; `unknown` if the site has no position."}
      - {name: season, data_type: varchar, description: "`DJF`, `MAM`, `JJA` or `SON`."}
      - {name: base_height, data_type: varchar, description: "`no cloud`, `unknown`, `under 6 km`, `6 to 8 km`, `8 to 10 km` or `10 km and above`."}
