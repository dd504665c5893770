models:
  - name: quality_flags
    description: One row per station and minute, with each test as `pass`, `fail` or `not_testable`. Removed values stay in `raw.radiation_minutes`.
    columns:
      - name: station_code
        data_type: varchar
        description: Three upper-case letters.
      - name: time_utc
        data_type: timestamp
        description: Start of the averaging interval.
      - name: swd_possible
        data_type: varchar
        description: Global shortwave is physically possible. A failure removes it.
      - name: dif_possible
        data_type: varchar
        description: Diffuse shortwave is physically possible. A failure removes it.
      - name: dni_possible
        data_type: varchar
        description: Direct shortwave is physically possible. A failure removes it.
      - name: swu_possible
        data_type: varchar
        description: Upward shortwave is physically possible. A failure removes it.
      - name: lwd_possible
        data_type: varchar
        description: Downward longwave is physically possible. A failure removes it.
      - name: lwu_possible
        data_type: varchar
        description: Upward longwave is physically possible. A failure removes it.
      - name: air_temperature_possible
        data_type: varchar
        description: Air temperature is within 170 to 350 K. A failure removes it.
      - name: humidity_possible
        data_type: varchar
        description: Relative humidity is within 0 to 110 percent. A failure removes it.
      - name: pressure_possible
        data_type: varchar
        description: Pressure is within 300 to 1100 hPa. A failure removes it.
      - name: swd_usual
        data_type: varchar
        description: Global shortwave is within BSRN's limits for extremely rare values.
      - name: dif_usual
        data_type: varchar
        description: Diffuse shortwave is within BSRN's limits for extremely rare values.
      - name: dni_usual
        data_type: varchar
        description: Direct shortwave is within BSRN's limits for extremely rare values.
      - name: swu_usual
        data_type: varchar
        description: Upward shortwave is within BSRN's limits for extremely rare values.
      - name: lwd_usual
        data_type: varchar
        description: Downward longwave is within BSRN's limits for extremely rare values.
      - name: lwu_usual
        data_type: varchar
        description: Upward longwave is within BSRN's limits for extremely rare values.
      - name: closure
        data_type: varchar
        description: Global equals direct plus diffuse within 8%, or 15% at low sun.
      - name: diffuse_ratio
        data_type: varchar
        description: Diffuse does not exceed global by 5%, or 10% at low sun.
      - name: reflected
        data_type: varchar
        description: Upward shortwave is below downward, with 25 W/m² to spare at polar stations.
      - name: lwd_to_air
        data_type: varchar
        description: Downward longwave fits the air temperature.
      - name: lwu_to_air
        data_type: varchar
        description: Upward longwave fits the air temperature.
      - name: lwd_to_lwu
        data_type: varchar
        description: Downward and upward longwave fit each other.
      - name: tracker
        data_type: varchar
        description: The sun tracker shades the diffuse sensor. A failure removes diffuse and direct.
      - name: rayleigh
        data_type: varchar
        description: Diffuse is above the Rayleigh floor. A failure removes it.
      - name: swd_polar
        data_type: varchar
        description: Global shortwave is within QCRad's limits for a polar coast. Not testable elsewhere.
      - name: dif_polar
        data_type: varchar
        description: Diffuse shortwave is within QCRad's limits for a polar coast. Not testable elsewhere.
      - name: dni_polar
        data_type: varchar
        description: Direct shortwave is within QCRad's limits for a polar coast. Not testable elsewhere.
      - name: swu_polar
        data_type: varchar
        description: Upward shortwave is within QCRad's limits for a polar coast. Not testable elsewhere.
      - name: lwd_polar
        data_type: varchar
        description: Downward longwave is within QCRad's limits for a polar coast. Not testable elsewhere.
      - name: lwu_polar
        data_type: varchar
        description: Upward longwave is within QCRad's limits for a polar coast. Not testable elsewhere.
      - name: swd_varies
        data_type: varchar
        description: Global shortwave does not keep one value for a day. A failure removes it.
      - name: dif_varies
        data_type: varchar
        description: Diffuse shortwave does not keep one value for a day. A failure removes it.
      - name: swu_varies
        data_type: varchar
        description: Upward shortwave does not keep one value for a day. A failure removes it.
      - name: lwd_varies
        data_type: varchar
        description: Downward longwave does not keep one value for a day. A failure removes it.
      - name: lwu_varies
        data_type: varchar
        description: Upward longwave does not keep one value for a day. A failure removes it.
      - name: air_temperature_varies
        data_type: varchar
        description: Air temperature does not keep one value for a day. A failure removes it.
      - name: relative_humidity_varies
        data_type: varchar
        description: Relative humidity does not keep one value, short of fog, for a day. A failure removes it.
