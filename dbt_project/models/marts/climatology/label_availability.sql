with counted as (
    select
        station_code,
        sum(if(sample = 'combined', n_minutes, 0))::bigint as n_logged,
        sum(if(sample = 'combined' and tenth is not null, n_minutes, 0))::bigint as n_labelled,
        sum(if(sample = 'sw' and tenth is not null, n_minutes, 0))::bigint as n_labelled_sw,
        sum(if(sample = 'combined' and is_labelled_without_humidity, n_minutes, 0))::bigint as n_without_humidity
    from {{ ref('int_sky_counts') }}
    group by station_code
)

select
    station_code,
    n_logged as n_minutes,
    n_labelled,
    100 * n_labelled / n_logged as labelled_pct,
    n_labelled_sw,
    n_labelled - n_labelled_sw as n_labelled_lw,
    n_without_humidity as n_labelled_without_humidity
from counted
order by station_code
