-- depends_on: {{ ref('int_sky_station_runs') }}
-- No shortwave label exists in the dark, so the classifier is judged there by its continuity and against longwave.
with minutes as (
    select
        station_code,
        time_utc,
        solar_zenith_deg >= 90 as is_dark,
        {{ sky_condition('cloud_fraction_lw') }} as longwave_label
    from {{ ref('sky_minutes') }}
    where {{ in_partition('station_code') }}
),

sunsets as (
    select time_utc as sunset_utc
    from minutes
    window in_time as (order by time_utc)
    qualify
        is_dark
        and not lag(is_dark) over in_time
        and time_utc - lag(time_utc) over in_time <= interval 15 minute
),

sunless_days as (
    select time_utc::date as day_utc
    from minutes
    group by day_utc
    having bool_and(is_dark) and max(time_utc) - min(time_utc) > interval 23 hour
),

placed as (
    select
        minutes.*,
        [
            if(minutes.is_dark, 'night', 'day'),
            if(minutes.time_utc::date in (select sunless_days.day_utc from sunless_days), 'polar_night', null),
            case
                when minutes.time_utc < sunsets.sunset_utc and not minutes.is_dark then 'before_sunset'
                when minutes.time_utc < sunsets.sunset_utc then null
                when minutes.time_utc < sunsets.sunset_utc + interval 3 hour and minutes.is_dark then 'after_sunset'
            end
        ] as periods
    from minutes
    asof left join sunsets on minutes.time_utc + interval 3 hour >= sunsets.sunset_utc
),

-- Both sources are counted on the same minutes.
paired as (
    select
        placed.station_code,
        placed.periods,
        predictions.sky_condition as skyhouse,
        placed.longwave_label,
        count(*) as n_minutes
    from placed
    inner join {{ ref('sky_predictions') }} as predictions on placed.time_utc = predictions.time_utc
    where
        {{ in_partition('predictions.station_code') }}
        and predictions.model = 'skyhouse'
        and placed.longwave_label is not null
    group by all
),

counts as (
    select
        paired.station_code,
        each_period.period,
        sources.source,
        if(sources.source = 'skyhouse', paired.skyhouse, paired.longwave_label) as sky_condition,
        sum(paired.n_minutes)::bigint as n_minutes
    from paired
    cross join unnest(paired.periods) as each_period (period)
    cross join (values ('skyhouse'), ('longwave_label')) as sources (source)
    where each_period.period is not null
    group by all
)

select
    *,
    n_minutes / sum(n_minutes) over (partition by period, source) as share
from counts
