-- Why minutes have no cloud fraction, or only one from assumed humidity, where that touches 5% of a year's data.
with kinds_of_minute as (
    select
        station_code,
        year,
        cos(radians(solar_zenith_deg)) >= 0.2 as is_sun_high,
        case
            when not is_sun_high then 'low_sun'
            when cloud_fraction_sw is not null then null
            when step_minutes > 10 then 'coarse'
            when (swd_w_m2 is null)::int + (dni_w_m2 is null)::int + (dif_w_m2 is null)::int > 1 then 'no_components'
            when days_to_sw_fit is null then 'no_sw_fit'
            else 'contradiction'
        end as shortwave,
        case
            when cloud_fraction_lw is not null then if(humidity_source = 2, 'fallback', null)
            when step_minutes > 10 then 'coarse'
            when lwd_w_m2 is null then 'no_lwd'
            when air_temperature_k is null then 'no_temperature'
            when relative_humidity_pct is null and not {{ setting('radflux.humidity_fallback', 'boolean') }}
                then 'no_humidity'
            when relative_humidity_pct is null and {{ setting('radflux.method', 'varchar') }} = 'original'
                then 'no_humidity'
            else 'no_lw_fit'
        end as longwave,
        count(*) as n_minutes
    from {{ ref('int_radflux_minutes') }}
    group by all
),

totals as (
    select
        *,
        sum(n_minutes) over (partition by station_code, year) as n_longwave,
        sum(n_minutes) filter (is_sun_high) over (partition by station_code, year) as n_shortwave
    from kinds_of_minute
    -- A file that labels minutes by their end leaves one in the year before, which is not worth a notice.
    qualify n_longwave >= least(60, sum(n_minutes) over (partition by station_code) / 2)
),

-- Shortwave is judged on the minutes with a high sun, so a low one is a cause only in a year that has no others.
yearly_causes as (
    select
        station_code,
        year,
        'shortwave' as band,
        shortwave as cause,
        sum(n_minutes) as n_affected,
        coalesce(any_value(n_shortwave), any_value(n_longwave)) as n_possible
    from totals
    where is_sun_high or n_shortwave is null
    group by all
    union all
    select
        station_code,
        year,
        'longwave' as band,
        longwave as cause,
        sum(n_minutes) as n_affected,
        any_value(n_longwave) as n_possible
    from totals
    group by all
),

explanations (cause, explanation) as (
    values
    ('low_sun', 'the sun is never more than 11.5 degrees high'),
    ('coarse', 'averages longer than 10 minutes hide the variability that shows cloud'),
    ('no_components', 'it needs two of global, direct and diffuse shortwave, and they are missing or failed a test'),
    ('no_sw_fit', 'no day near enough has a clear spell long enough to fit the clear sky'),
    ('contradiction', 'direct plus diffuse contradicts global shortwave, as with frost or a stalled tracker'),
    ('no_lwd', 'downward longwave is missing'),
    ('no_temperature', 'air temperature is missing'),
    ('no_humidity', 'humidity is missing, and the settings allow no fallback'),
    ('no_lw_fit', 'no day near enough has a clear spell long enough to fit the clear sky'),
    ('fallback', 'humidity is missing. Those minutes have humidity_source = ''fallback''')
)

select
    yearly_causes.station_code as site_code,
    yearly_causes.band as topic,
    format(
        '{} for {:.0f}% of the {}minutes of {}: {}.',
        if(
            yearly_causes.cause = 'fallback',
            'Longwave cloud fraction assumes a typical humidity',
            'No ' || yearly_causes.band || ' cloud fraction'
        ),
        100 * sum(yearly_causes.n_affected) / sum(yearly_causes.n_possible),
        if(yearly_causes.band = 'shortwave' and yearly_causes.cause != 'low_sun', 'daytime ', ''),
        string_agg(yearly_causes.year, ', ' order by yearly_causes.year),
        explanations.explanation
    ) as message
from yearly_causes
inner join explanations on yearly_causes.cause = explanations.cause
where yearly_causes.n_affected >= 0.05 * yearly_causes.n_possible
group by yearly_causes.station_code, yearly_causes.band, yearly_causes.cause, explanations.explanation
order by all
