-- The minutes with LWD. No shortwave value passes here, nor any estimate fitted with one, but the label.
{{ config(materialized='view') }}

select
    station_code,
    time_utc,
    step_minutes,
    lwd_w_m2,
    lwu_w_m2,
    air_temperature_k,
    relative_humidity_pct,
    pressure_hpa,
    solar_zenith_deg,
    relative_humidity_pct / 100 * {{ saturation_pressure_hpa('air_temperature_k', 'water') }} / air_temperature_k
        as vapour_ratio_hpa_k,
    (case sky_condition when 'clear' then 0 when 'cloudy' then 1 when 'overcast' then 2 else -1 end)::tinyint as label,
    cloud_fraction_sw is not null as has_shortwave_label
from {{ ref('sky_minutes') }}
-- Longer means have lost the flicker that tells broken cloud.
where lwd_w_m2 > 0 and step_minutes <= 10
