-- Minutes per station and year, by the reason that each band has no cloud fraction. NULL where it has one.
-- depends_on: {{ ref('int_station_years') }}
{{ config(
    materialized='partitioned', meta={'partitions': 'int_station_years', 'partition_by': ['station_code', 'year']}
) }}

with minutes as (
    select
        *,
        cos(radians(solar_zenith_deg)) >= {{ setting('radflux_limits.lowest_cos_zenith') }} as is_sun_high
    from {{ ref('int_radflux_minutes') }}
    where {{ in_partition('station_code', 'year') }}
)

select
    station_code,
    year,
    is_sun_high,
    case
        when not is_sun_high then 'low_sun'
        when cloud_fraction_sw is not null then null
        when (swd_w_m2 is null)::int + (dni_w_m2 is null)::int + (dif_w_m2 is null)::int > 1 then 'no_components'
        when days_to_sw_fit is null then 'no_fit'
        else 'contradiction'
    end as shortwave,
    case
        when cloud_fraction_lw is not null then if(humidity_source = 2, 'fallback', null)
        when lwd_w_m2 is null then 'no_lwd'
        when air_temperature_k is null then 'no_temperature'
        when relative_humidity_pct is null and not {{ setting('radflux.humidity_fallback', 'boolean') }}
            then 'no_humidity'
        when relative_humidity_pct is null and {{ setting('radflux.method', 'varchar') }} = 'original'
            then 'no_humidity'
        else 'no_fit'
    end as longwave,
    sum(step_minutes)::bigint as n_minutes
from minutes
group by all
