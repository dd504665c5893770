-- The levels of the partition being built, with overlaps settled, in SI units and without impossible values.
{{ config(materialized='ephemeral') }}
{% set era5_values = ['geopotential_m2_s2', 'temperature_k', 'relative_humidity_pct', 'eastward_wind_m_s',
    'northward_wind_m_s'] %}

with delivered as (
    select
        levels.*,
        files.file_rank + if(levels.is_preliminary, 1000000000, 0) as preference
    from {{ source('raw', 'profile_levels') }} as levels
    inner join {{ ref('stg_files') }} as files on levels.file_id = files.file_id
    where
        files.status = 'loaded'
        and {{ in_partition('levels.site_code', 'files.is_simulated') }}
        and levels.time_utc >= make_date({{ partition_value('year') }}, 1, 1)
        and levels.time_utc < make_date({{ partition_value('year') }} + 1, 1, 1)
),

-- ERA5 files complement each other value by value, and final data win over preliminary.
era5 as (
    select
        site_code,
        time_utc,
        source,
        pressure_hpa,
        {% for column in era5_values %}
            arg_min({{ column }}, preference) as {{ column }},
        {% endfor %}
        -- Later steps prefer this humidity to the relative one, so a preliminary value must step aside here.
        case
            when
                bool_and(is_preliminary) filter (relative_humidity_pct is not null) is not false
                or not bool_and(is_preliminary) filter (specific_humidity_kg_kg is not null)
                then arg_min(specific_humidity_kg_kg, preference)
        end as specific_humidity_kg_kg
    from delivered
    where starts_with(source, 'era5')
    group by site_code, time_utc, source, pressure_hpa
),

settled as (
    select * from era5
    union all by name
    -- An ascent comes whole from one file.
    select * from delivered
    where not starts_with(source, 'era5')
    qualify preference = min(preference) over (partition by time_utc, source)
),

converted as (
    select
        * replace (
            coalesce(geopotential_height_m, geopotential_m2_s2 / {{ gravity_m_s2() }}) as geopotential_height_m,
            coalesce(temperature_k, temperature_c + 273.15) as temperature_k,
            coalesce(wind_speed_m_s, wind_speed_kt * 1852 / 3600) as wind_speed_m_s
        )
    from settled
    where pressure_hpa is null or pressure_hpa between 0.01 and 1100
)

select
    site_code,
    time_utc,
    source,
    ground_elevation_m,
    pressure_hpa,
    geopotential_height_m,
    height_above_ground_m,
    case
        -- Garbled messages put summer warmth at 9 km. This line clears Tibet's afternoons and the eyes of typhoons.
        when source = 'radiosonde' and pressure_hpa >= 100 and temperature_k > 250 + 0.09 * pressure_hpa then null
        when temperature_k between 140 and 350 then temperature_k
    end as temperature_k,
    -- Packing into 16 bits can leave ERA5's humidities just below zero.
    if(specific_humidity_kg_kg < 0, 0, specific_humidity_kg_kg) as specific_humidity_kg_kg,
    case
        when relative_humidity_pct between -30 and 250 then greatest(relative_humidity_pct, 0)
    end as relative_humidity_pct,
    {% for column, function in [('eastward_wind_m_s', 'sin'), ('northward_wind_m_s', 'cos')] %}
        case
            when wind_speed_m_s between 0 and 250 and wind_direction_deg between 0 and 360
                then -wind_speed_m_s * {{ function }}(radians(wind_direction_deg))
            else {{ column }}
        end as {{ column }},
    {% endfor %}
    case when dew_point_c between -150 and temperature_c + 5 then dew_point_c + 273.15 end as dew_point_k
from converted
