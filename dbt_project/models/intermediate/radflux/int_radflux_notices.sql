-- Why minutes have no cloud fraction, or only one from assumed humidity, where that touches 5% of a year's data.
with totals as (
    select
        *,
        sum(n_minutes) over (partition by station_code, year) as n_longwave,
        sum(n_minutes) filter (is_sun_high) over (partition by station_code, year) as n_shortwave,
        n_longwave < 2 * 1440 as is_short
    from {{ ref('int_radflux_gaps') }}
    -- A file that labels minutes by their end leaves one in the year before, which is not worth a notice.
    qualify n_longwave >= least(60, sum(n_minutes) over (partition by station_code) / 2)
),

-- Shortwave is judged on the minutes with a high sun, so a low one is a cause only in a year that has no others.
yearly_causes as (
    select
        station_code,
        year,
        'shortwave' as band,
        if(shortwave = 'no_fit' and is_short, 'too_little', shortwave) as cause,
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
        if(longwave = 'no_fit' and is_short, 'too_little', longwave) as cause,
        sum(n_minutes) as n_affected,
        any_value(n_longwave) as n_possible
    from totals
    group by all
),

explanations (cause, explanation) as (
    values
    ('low_sun', 'the sun is never high enough'),
    ('too_little', 'there is too little data, under two days, to learn what the clear sky looks like'),
    ('no_components', 'it needs two of global, direct and diffuse shortwave, and they are missing or failed a test'),
    ('no_fit', 'no day near enough has a clear spell long enough to fit the clear sky'),
    ('contradiction', 'direct plus diffuse contradicts global shortwave, as with frost or a stalled tracker'),
    ('no_lwd', 'downward longwave is missing or failed a test'),
    ('no_temperature', 'air temperature is missing or failed a test'),
    ('no_humidity', 'humidity is missing, and the settings allow no fallback'),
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
