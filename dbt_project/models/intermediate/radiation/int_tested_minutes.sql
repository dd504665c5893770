-- One row per station and minute, with the sun and every quality test: true passes, false fails, NULL is not testable.
-- BSRN limits and comparisons: Long and Dutton (2002). QCRad: Long and Shi (2008), doi:10.2174/1874282300802010023.
{{ config(materialized='view') }}
{% set middle = 'minutes.time_utc + to_seconds(30 * minutes.step_minutes::integer)' %}

with placed as (
    select
        minutes.*,
        {{ cos_solar_zenith(middle, 'sites.latitude', 'sites.longitude') }} as cos_zenith,
        1 / pow({{ earth_sun_distance_au('minutes.time_utc') }}, 2) as distance_factor,
        abs(sites.latitude) > 60 as is_polar,
        coalesce(sites.elevation_m, 0) > 2000 as is_high
    from {{ ref('stg_radiation_minutes') }} as minutes
    inner join {{ ref('sites') }} as sites on minutes.station_code = sites.site_code
),

with_references as (
    select
        *,
        {{ zenith_deg('cos_zenith') }} as solar_zenith_deg,
        greatest(cos_zenith, 0) as mu,
        1368 * distance_factor as normal_top_w_m2,
        normal_top_w_m2 * pow(mu, 1.2) as shaped_top_w_m2,
        dif_w_m2 + dni_w_m2 * mu as sum_w_m2,
        coalesce(sum_w_m2, swd_w_m2) as incoming_w_m2,
        if(air_temperature_k between 170 and 350, air_temperature_k, null) as air_k,
        {{ black_body_w_m2('air_k') }} as air_emission_w_m2,
        is_polar and is_high as is_plateau,
        is_polar and not is_high as is_polar_coast,
        -- The mid-latitude curve is far too dim over snow and in thin air, and would condemn honest overcast.
        distance_factor * if(is_polar or is_high, 1395 * pow(mu, 1.198), 1050.5 * pow(mu, 1.095))
            as typical_clear_w_m2,
        mu * (209.3 + mu * (-708.3 + mu * (1128.7 + mu * (-911.2 + mu * 287.85))) + 0.046725 * pressure_hpa)
            as rayleigh_w_m2,
        -- With the sun down, a negative reading is the sensor's thermal offset and no fault.
        if(cos_zenith > 0, -4, -50) as possible_floor_w_m2,
        if(cos_zenith > 0, -2, -50) as usual_floor_w_m2
    from placed
)

select
    station_code,
    time_utc,
    step_minutes,
    cos_zenith,
    solar_zenith_deg,
    swd_w_m2,
    dni_w_m2,
    dif_w_m2,
    swu_w_m2,
    lwd_w_m2,
    lwu_w_m2,
    air_temperature_k,
    relative_humidity_pct,
    pressure_hpa,

    swd_w_m2 between possible_floor_w_m2 and 1.5 * shaped_top_w_m2 + 100 as qc_swd_possible,
    dif_w_m2 between possible_floor_w_m2 and 0.95 * shaped_top_w_m2 + 50 as qc_dif_possible,
    dni_w_m2 between possible_floor_w_m2 and normal_top_w_m2 as qc_dni_possible,
    swu_w_m2 between possible_floor_w_m2 and 1.2 * shaped_top_w_m2 + 50 as qc_swu_possible,
    lwd_w_m2 between if(is_plateau, 30, 40) and 700 as qc_lwd_possible,
    lwu_w_m2 between 40 and 900 as qc_lwu_possible,
    air_temperature_k between 170 and 350 as qc_air_temperature_possible,
    relative_humidity_pct between 0 and 110 as qc_humidity_possible,
    pressure_hpa between 300 and 1100 as qc_pressure_possible,

    swd_w_m2 between usual_floor_w_m2 and 1.2 * shaped_top_w_m2 + 50 as qc_swd_usual,
    dif_w_m2 between usual_floor_w_m2 and 0.75 * shaped_top_w_m2 + 30 as qc_dif_usual,
    dni_w_m2 between usual_floor_w_m2 and 0.95 * normal_top_w_m2 * pow(mu, 0.2) + 10 as qc_dni_usual,
    swu_w_m2 between usual_floor_w_m2 and shaped_top_w_m2 + 50 as qc_swu_usual,
    lwd_w_m2 between if(is_plateau, 40, 60) and 500 as qc_lwd_usual,
    lwu_w_m2 between if(is_plateau, 40, 60) and 700 as qc_lwu_usual,

    case
        when sum_w_m2 > 50 and solar_zenith_deg < 75 then swd_w_m2 / sum_w_m2 between 0.92 and 1.08
        when sum_w_m2 > 50 and solar_zenith_deg < 93 then swd_w_m2 / sum_w_m2 between 0.85 and 1.15
    end as qc_closure,
    case
        when swd_w_m2 > 50 and solar_zenith_deg < 93 then dif_w_m2 / swd_w_m2 < if(solar_zenith_deg < 75, 1.05, 1.10)
    end as qc_diffuse_ratio,
    case
        when incoming_w_m2 > 50 then swu_w_m2 < incoming_w_m2 + if(is_polar, 25, 0)
    end as qc_reflected,
    lwd_w_m2 > 0.4 * air_emission_w_m2 and lwd_w_m2 < air_emission_w_m2 + 25 as qc_lwd_to_air,
    lwu_w_m2 > {{ black_body_w_m2('air_k - 15') }} and lwu_w_m2 < {{ black_body_w_m2('air_k + 25') }} as qc_lwu_to_air,
    lwd_w_m2 > lwu_w_m2 - 300 and lwd_w_m2 < lwu_w_m2 + 25 as qc_lwd_to_lwu,

    case
        when dif_w_m2 > 50 and swd_w_m2 > 0 and mu > 0
            then not (swd_w_m2 > 0.9 * typical_clear_w_m2 and dif_w_m2 > 0.9 * swd_w_m2)
    end as qc_tracker,
    case when swd_w_m2 > 50 and dif_w_m2 < 0.8 * swd_w_m2 then dif_w_m2 >= rayleigh_w_m2 - 1 end as qc_rayleigh,

    -- QCRad's second-level limits for Utqiaġvik, which suit no other kind of site.
    case when is_polar_coast then swd_w_m2 <= 1.06 * shaped_top_w_m2 + 55 end as qc_swd_polar,
    case when is_polar_coast then dif_w_m2 <= 0.92 * shaped_top_w_m2 + 35 end as qc_dif_polar,
    case when is_polar_coast then dni_w_m2 <= 0.80 * normal_top_w_m2 * pow(mu, 0.2) + 15 end as qc_dni_polar,
    case when is_polar_coast then swu_w_m2 <= 0.85 * shaped_top_w_m2 + 55 end as qc_swu_polar,
    case when is_polar_coast then lwd_w_m2 between 80 and 400 end as qc_lwd_polar,
    case when is_polar_coast then lwu_w_m2 between 100 and 470 end as qc_lwu_polar
from with_references
