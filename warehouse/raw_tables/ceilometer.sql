-- A ceilometer's view of the zenith, as BSRN stations deliver it.
create table if not exists raw.ceilometer_minutes (
    file_id integer not null,
    station_code varchar not null,
    time_utc timestamp not null,
    cloud_amount_pct double,
    -- 99999 means that no cloud was detected.
    cloud_base_m double
);
