-- Each level's height above the ground, and its humidity over water whatever its source states.
{{ config(materialized='ephemeral') }}
{% set profile = 'site_code, time_utc, source' %}

with humid as (
    select
        *,
        coalesce(
            specific_humidity_kg_kg * pressure_hpa
            / ({{ molar_mass_ratio() }} + (1 - {{ molar_mass_ratio() }}) * specific_humidity_kg_kg),
            {{ saturation_pressure_hpa('dew_point_k', 'water') }},
            relative_humidity_pct / 100 * case
                when source = 'radiosonde' then {{ saturation_pressure_hpa('temperature_k', 'water') }}
                else {{ mixed_phase_saturation_pressure_hpa('temperature_k') }}
            end
        ) as vapour_pressure_hpa,
        temperature_k / (
            1 - coalesce(vapour_pressure_hpa, 0) / pressure_hpa * (1 - {{ molar_mass_ratio() }})
        ) as virtual_temperature_k,
        -ln(pressure_hpa) as log_height
    from {{ ref('stg_profile_levels') }}
),

-- Most profiles state every height, and skip the hypsometric steps.
incomplete as (
    select distinct
        site_code,
        time_utc,
        source
    from {{ ref('stg_profile_levels') }}
    where geopotential_height_m is null and height_above_ground_m is null
),

to_place as (
    select humid.* from humid semi join incomplete using (site_code, time_utc, source)
),

thermal as (
    select
        site_code,
        time_utc,
        source,
        pressure_hpa,
        log_height,
        avg(geopotential_height_m) as stated_height_m,
        avg(virtual_temperature_k) as stated_temperature_k,
        {{ interpolated('stated_temperature_k', 'log_height', profile) }} as virtual_temperature_k
    from to_place
    where pressure_hpa is not null
    group by site_code, time_utc, source, pressure_hpa, log_height
),

-- The hypsometric equation, layer by layer.
layers as (
    select
        *,
        {{ dry_air_gas_constant() }} / {{ gravity_m_s2() }}
        * (virtual_temperature_k + lag(virtual_temperature_k) over upwards) / 2
        * (log_height - lag(log_height) over upwards) as thickness_m
    from thermal
    where virtual_temperature_k is not null
    window upwards as (partition by {{ profile }} order by log_height)
),

climbed as (
    select
        *,
        coalesce(sum(thickness_m::decimal(12, 4)) over (partition by {{ profile }} order by log_height), 0) as climb_m
    from layers
),

-- Counted from the nearest stated height below, else above, else from the standard atmosphere at the lowest level.
hypsometric as (
    select
        site_code,
        time_utc,
        source,
        pressure_hpa,
        climb_m + coalesce(
            last_value(stated_height_m - climb_m ignore nulls) over upwards,
            first_value(stated_height_m - climb_m ignore nulls)
                over (upwards rows between current row and unbounded following),
            44330.8 * (1 - pow(first_value(pressure_hpa) over upwards / 1013.25, 0.190263))
        ) as hypsometric_height_m
    from climbed
    window upwards as (partition by {{ profile }} order by log_height)
)

select
    humid.site_code,
    humid.time_utc,
    humid.source,
    coalesce(
        humid.height_above_ground_m,
        coalesce(humid.geopotential_height_m, hypsometric.hypsometric_height_m)
        - coalesce(humid.ground_elevation_m, {{ partition_value('elevation_m') }})
    ) as height_m,
    humid.log_height,
    humid.temperature_k,
    100 * humid.vapour_pressure_hpa / {{ saturation_pressure_hpa('humid.temperature_k', 'water') }}
        as relative_humidity_pct,
    humid.eastward_wind_m_s,
    humid.northward_wind_m_s
from humid
left join hypsometric using (site_code, time_utc, source, pressure_hpa)
