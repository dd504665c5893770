-- Means as delivered, in the units that all radiation formats share. A minute is labelled by its start.
create table if not exists raw.radiation_minutes (
    file_id integer not null,
    station_code varchar not null,
    time_utc timestamp not null,
    -- The length of the averaging interval.
    step_minutes utinyint not null,
    swd_w_m2 double,
    dni_w_m2 double,
    dif_w_m2 double,
    lwd_w_m2 double,
    swu_w_m2 double,
    lwu_w_m2 double,
    air_temperature_c double,
    relative_humidity_pct double,
    pressure_hpa double,
    -- One bit for each value above, from swd_w_m2 (1) to pressure_hpa (256), set where the provider doubts it.
    doubted_values usmallint
);
