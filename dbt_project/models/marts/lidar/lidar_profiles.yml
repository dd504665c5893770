models:
  - name: lidar_profiles
    description: One row per site and sounding retrieved from profiles, with the averaged signal that was searched.
    columns:
      - {name: site_code, data_type: varchar, description: The site.}
      - {name: time_utc, data_type: timestamp, description: Start of the sounding's first profile.}
      - {name: end_time_utc, data_type: timestamp, description: "End of its last profile, or the start where files give no length."}
      - {name: profile_count, data_type: integer, description: How many profiles the sounding has.}
      - {name: channel, data_type: varchar, description: "The channel searched; `BC0+BT0` is a counter glued to its analog twin. NULL, like the columns below, if none is usable."}
      - {name: wavelength_nm, data_type: double, description: "Its wavelength, in nm."}
      - {name: is_calibrated, data_type: boolean, description: "Whether the signal is attenuated backscatter in 1/(m sr), rather than in the instrument's units."}
      - {name: first_height_m, data_type: double, description: "Height above ground of the middle of the first gate, in m."}
      - {name: height_step_m, data_type: double, description: "Depth of a gate, in m."}
      - {name: range_corrected_signal, data_type: "float[]", description: "Mean signal less background, times range squared, for each gate up to 20 km. Noise can make it negative."}
