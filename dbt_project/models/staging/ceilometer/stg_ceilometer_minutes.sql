-- One row per station and ceilometer reading. Without a reported base it is unknown whether there was cloud.
with delivered as (
    {{ current_rows('ceilometer_minutes', ['station_code', 'time_utc']) }}
)

select
    station_code,
    time_utc,
    if(cloud_amount_pct <= 100, cloud_amount_pct, null) as cloud_amount_pct,
    -- BSRN's code for no cloud is 99999, and its own converter reads 10000 the same way.
    cloud_base_m not in (10000, 99999) as is_cloud_detected,
    if(cloud_base_m not in (10000, 99999), cloud_base_m, null) as cloud_base_m
from delivered
