-- One row per level of a profile, in the units of its file. Each source fills only the columns that it has.
create table if not exists raw.profile_levels (
    file_id integer not null,
    site_code varchar not null,
    time_utc timestamp not null,
    -- era5, era5_distant, radiosonde or study_table
    source varchar not null,
    -- ERA5T, which the final ERA5 replaces after about three months.
    is_preliminary boolean,
    -- Where a radiosonde was launched.
    ground_elevation_m double,
    pressure_hpa double,
    geopotential_m2_s2 double,
    geopotential_height_m double,
    height_above_ground_m double,
    temperature_k double,
    temperature_c double,
    specific_humidity_kg_kg double,
    dew_point_c double,
    -- Over water from radiosondes. ERA5's is over ice in the cold.
    relative_humidity_pct double,
    eastward_wind_m_s double,
    northward_wind_m_s double,
    wind_speed_m_s double,
    wind_speed_kt double,
    wind_direction_deg double
);
