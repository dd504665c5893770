-- A view, so that changing the label limits rewrites no minute.
{{ config(materialized='view') }}

with minutes as (
    select
        *,
        coalesce(cloud_fraction_sw, cloud_fraction_lw) as cloud_fraction,
        case when clear_flag > 0 then lwu_w_m2 end as lwu_clear_w_m2
    from {{ ref('int_radflux_minutes') }}
)

select
    station_code,
    time_utc,
    step_minutes,
    solar_zenith_deg,
    {{ sky_condition('cloud_fraction') }} as sky_condition,
    case when cloud_fraction_sw is not null then 'sw' when cloud_fraction_lw is not null then 'lw' end as label_source,
    cloud_fraction,
    cloud_fraction_sw,
    cloud_fraction_lw,
    cloud_fraction_apcada,
    cloud_fraction_van_den_broeke,
    swd_w_m2,
    dni_w_m2,
    dif_w_m2,
    swu_w_m2,
    lwd_w_m2,
    lwu_w_m2,
    air_temperature_k,
    relative_humidity_pct,
    pressure_hpa,
    swd_best_w_m2,
    swd_clear_w_m2,
    dif_clear_w_m2,
    case when dif_clear_w_m2 > swd_clear_w_m2 then 0 else swd_clear_w_m2 - dif_clear_w_m2 end as direct_clear_w_m2,
    swu_clear_w_m2,
    lwd_clear_w_m2,
    lwd_clear_unclamped_w_m2,
    lwu_clear_w_m2,
    swd_best_w_m2 - swd_clear_w_m2 as cloud_effect_sw_w_m2,
    swd_best_w_m2 - swd_clear_w_m2 - (swu_w_m2 - swu_clear_w_m2) as cloud_effect_net_sw_w_m2,
    lwd_w_m2 - lwd_clear_w_m2 as cloud_effect_lw_w_m2,
    case
        when cos(radians(solar_zenith_deg)) > 0.1 and swd_best_w_m2 > 0 and swd_clear_w_m2 > 20
            then swd_best_w_m2 / swd_clear_w_m2
    end as transmissivity,
    cloud_optical_depth,
    is_ice_cloud,
    cloud_temperature_k,
    clear_flag,
    case humidity_source when 0 then 'measured' when 1 then 'carried' when 2 then 'fallback' end as humidity_source,
    days_to_sw_fit,
    days_to_lw_fit,
    year
from minutes
