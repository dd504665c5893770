models:
  - name: radflux_days
    description: One row per station and local standard day, with the coefficients of its clear-sky fluxes, fitted or interpolated. Each shortwave curve is its scale times the cosine of the zenith angle to the power of its exponent.
    columns:
      - name: station_code
        data_type: varchar
        description: Three upper-case letters.
      - name: local_date
        data_type: date
        description: The day in local standard time.
      - name: utc_offset_hours
        data_type: smallint
        description: Local standard time minus UTC, in hours, from the longitude alone.
      - name: n_sw_clear
        data_type: bigint
        description: Rows of `sky_minutes` that are clear by shortwave.
      - name: n_lw_clear
        data_type: bigint
        description: Rows of `sky_minutes` that are clear by longwave only.
      - name: days_to_sw_fit
        data_type: smallint
        description: Days to the nearest real fit of clear-sky shortwave; 0 on a fitted day.
      - name: days_to_lw_fit
        data_type: smallint
        description: Days to the nearest real fit of clear-sky longwave; 0 on a fitted day.
      - name: global_scale_w_m2
        data_type: double
        description: Scale of the global pyranometer's clear-sky curve, in W/m², at the day's distance from the sun.
      - name: global_exponent
        data_type: double
        description: Exponent of that curve.
      - name: sum_scale_w_m2
        data_type: double
        description: Scale of the clear-sky curve of direct plus diffuse, in W/m². This curve is `swd_clear_w_m2`.
      - name: sum_exponent
        data_type: double
        description: Exponent of that curve.
      - name: diffuse_ratio_scale
        data_type: double
        description: Scale of the clear-sky curve of diffuse over total shortwave.
      - name: diffuse_ratio_exponent
        data_type: double
        description: Exponent of that curve.
      - name: noon_albedo
        data_type: double
        description: Upward over downward shortwave from 11:00 to 13:00, 0 to 1.
      - name: brutsaert_morning
        data_type: double
        description: Brutsaert's coefficient of clear-sky emissivity before sunrise, or all through a sunless day, for vapour pressure in hPa.
      - name: brutsaert_day
        data_type: double
        description: The same in daylight.
      - name: brutsaert_evening
        data_type: double
        description: The same after sunset.
      - name: lw_coldness_limit_k
        data_type: double
        description: How much colder than the air a steady sky must look to count as clear under a high sun, in K.
