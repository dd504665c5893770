-- depends_on: {{ ref('int_sky_station_runs') }}
with scored as (
    select
        predictions.*,
        minutes.sky_condition as label
    from {{ ref('sky_predictions') }} as predictions
    inner join {{ ref('sky_minutes') }} as minutes
        on predictions.station_code = minutes.station_code and predictions.time_utc = minutes.time_utc
    where
        {{ in_partition('predictions.station_code') }}
        and predictions.model = 'skyhouse'
        and minutes.label_source = 'sw'
),

by_class as (
    select
        station_code,
        label,
        unnest(['clear', 'cloudy', 'overcast']) as class,
        unnest([probability_clear, probability_cloudy, probability_overcast]) as probability
    from scored
)

select
    station_code,
    class,
    least(floor(probability * 10), 9) / 10 as bin_start,
    count(*) as n_minutes,
    round(avg(probability), 4) as mean_probability,
    count(*) filter (label = class) / count(*) as observed_share
from by_class
group by station_code, class, bin_start
