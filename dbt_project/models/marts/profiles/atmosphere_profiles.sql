-- depends_on: {{ ref('int_profile_years') }}
{% set profile = 'site_code, time_utc, source' %}
{% set linear = ['log_height', 'temperature_k', 'relative_humidity_pct', 'eastward_wind_m_s', 'northward_wind_m_s'] %}

with levels as materialized (
    select * from {{ ref('int_profile_levels') }}
    where height_m between -2000 and 25000
),

grid as (
    select
        site_code,
        time_utc,
        source,
        unnest(generate_series(
            500 * greatest(0, ceil(min(height_m) / 500))::integer, least(14000, floor(max(height_m)))::integer, 500
        )) as height_m
    from levels
    group by site_code, time_utc, source
),

stacked as (
    select
        *,
        false as is_on_grid
    from levels
    union all by name
    select
        *,
        true as is_on_grid
    from grid
),

merged as (
    select
        site_code,
        time_utc,
        source,
        height_m,
        {% for column in linear %}
            avg({{ column }}) as {{ column }},
        {% endfor %}
        bool_or(is_on_grid) as is_on_grid
    from stacked
    group by site_code, time_utc, source, height_m
),

filled as (
    select
        site_code,
        time_utc,
        source,
        {% for column in linear %}
            {{ interpolated(column, 'height_m', profile) }} as {{ column }},
        {% endfor %}
        height_m
    from merged
    qualify is_on_grid
),

humid as (
    select
        *,
        relative_humidity_pct / 100 * {{ saturation_pressure_hpa('temperature_k', 'water') }} as vapour_pressure_hpa
    from filled
)

select
    site_code,
    time_utc,
    source,
    height_m::integer as height_m,
    temperature_k,
    exp(-log_height) as pressure_hpa,
    relative_humidity_pct,
    case
        when temperature_k < 273.16
            then 100 * vapour_pressure_hpa / {{ saturation_pressure_hpa('temperature_k', 'ice') }}
    end as relative_humidity_ice_pct,
    1e5 * vapour_pressure_hpa / ({{ vapour_gas_constant() }} * temperature_k) as absolute_humidity_g_m3,
    eastward_wind_m_s,
    northward_wind_m_s,
    sqrt(pow(eastward_wind_m_s, 2) + pow(northward_wind_m_s, 2)) as wind_speed_m_s,
    case
        when wind_speed_m_s > 0 then (degrees(atan2(eastward_wind_m_s, northward_wind_m_s)) + 180) % 360
    end as wind_direction_deg,
    {{ partition_value('is_simulated') }} as is_simulated,
    {{ partition_value('year') }} as year
from humid
