-- depends_on: {{ ref('int_climate_years') }}
{% set quantities = [
    'cloud_fraction', 'cloud_fraction_sw', 'cloud_fraction_lw', 'swd_w_m2', 'lwd_w_m2', 'net_radiation_w_m2',
    'cloud_effect_sw_w_m2', 'cloud_effect_lw_w_m2', 'cloud_effect_net_w_m2',
] %}
{% set sunlit_cos_zenith = setting('radflux_limits.lowest_cos_zenith') %}

with minutes as (
    select
        time_utc,
        step_minutes::integer as step_minutes,
        solar_zenith_deg < degrees(acos({{ sunlit_cos_zenith }})) or cloud_fraction_sw is not null as is_sunlit,
        cloud_fraction,
        cloud_fraction_sw,
        cloud_fraction_lw,
        swd_best_w_m2 as swd_w_m2,
        lwd_w_m2,
        cloud_effect_sw_w_m2,
        cloud_effect_lw_w_m2,
        -- Stations often switch off the upward pyranometer for the polar night.
        if(swd_best_w_m2 = 0, 0, swd_best_w_m2 - swu_w_m2) as net_sw_w_m2,
        if(swd_clear_w_m2 = 0, 0, swd_clear_w_m2 - swu_clear_w_m2) as net_sw_clear_w_m2,
        net_sw_w_m2 + lwd_w_m2 - lwu_w_m2 as net_radiation_w_m2,
        net_sw_w_m2 - net_sw_clear_w_m2 + cloud_effect_lw_w_m2 as cloud_effect_net_w_m2
    from {{ ref('sky_minutes') }}
    where {{ in_partition('station_code', 'year') }}
),

-- Whole thousandths add up to the same sum in any order, so a rebuild gives the same means.
logged_hours as (
    select
        date_trunc('hour', time_utc) as hour_utc,
        {% for quantity in quantities %}
            sum(({{ quantity }} * 1000)::bigint * step_minutes)::bigint as total_{{ quantity }},
            sum(if({{ quantity }} is null, 0, step_minutes))::integer as n_{{ quantity }},
        {% endfor %}
        sum(step_minutes)::integer as n_logged,
        sum(if(is_sunlit, step_minutes, 0))::integer as n_sunlit
    from minutes
    group by all
),

calendar as (
    select
        starts.hour_utc,
        {{ cos_solar_zenith(
            'starts.hour_utc + interval 30 minute', partition_value('latitude'), partition_value('longitude')
        ) }} >= {{ sunlit_cos_zenith }} as is_sunlit
    from range(
        {{ partition_value('start_utc') }}, {{ partition_value('end_utc') }}, interval 1 hour
    ) as starts (hour_utc)
),

hours as (
    select
        calendar.hour_utc,
        logged.n_logged,
        unnest({{ quantities }}) as quantity,
        {% for prefix, name in [('total', 'total'), ('n', 'n_minutes')] %}
            unnest([
                {% for quantity in quantities %}
                    logged.{{ prefix }}_{{ quantity }}{{ ',' if not loop.last }}
                {% endfor %}
            ]) as {{ name }},
        {% endfor %}
        coalesce(logged.n_sunlit, 0)
        + if(calendar.is_sunlit, greatest(60 - coalesce(logged.n_logged, 0), 0), 0) as n_sunlit
    from calendar
    left join logged_hours as logged on calendar.hour_utc = logged.hour_utc
),

-- A slot is one hour of the day in one month. Each counts by its length and not by how much of it was measured,
-- so that gaps at noon or in summer do not pull the mean towards night or winter.
slots as (
    {% for period in ['hour', 'day', 'month', 'year'] %}
        select
            '{{ period }}' as period,
            date_trunc('{{ period }}', hour_utc)::timestamp as start_utc,
            month(hour_utc) * 24 + hour(hour_utc) as slot,
            quantity,
            count(n_logged) as n_logged_hours,
            sum(total)::double as total,
            coalesce(sum(n_minutes), 0)::integer as n_minutes,
            sum(if(quantity = 'cloud_fraction_sw', n_sunlit, 60))::integer as n_possible
        from hours
        group by all
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

periods as (
    select
        period,
        start_utc,
        quantity,
        sum((total * n_possible / n_minutes)::bigint) / sum(n_possible) filter (n_minutes > 0) / 1000 as mean,
        sum(least(n_minutes, n_possible)) / nullif(sum(n_possible), 0) as coverage,
        sum(if(n_minutes >= n_possible * least(0.5, {{ setting('climatology.min_coverage') }}), n_possible, 0))
        >= 0.97 * sum(n_possible) as spans_its_cycle,
        sum(n_minutes)::integer as n_minutes
    from slots
    group by period, start_utc, quantity
    having sum(n_logged_hours) > 0
)

select
    {{ partition_value('station_code') }} as station_code,
    period,
    start_utc,
    quantity,
    case
        when coverage < {{ setting('climatology.min_coverage') }} then null
        -- Cloud fraction has seasons, but hardly a daily cycle.
        when spans_its_cycle or (starts_with(quantity, 'cloud_fraction') and period != 'year') then mean
    end as mean,
    coverage,
    n_minutes,
    {{ partition_value('year') }} as year
from periods
