-- The tested minutes without the values that cannot be right. Every other failed test is only a warning.
{{ config(materialized='view') }}

-- The original RADFLUX is given the values that QCRad would remove.
with tested as (
    select
        *,
        qc_tracker is false and {{ setting('radflux.method', 'varchar') }} != 'original' as is_tracker_off,
        qc_rayleigh is false and {{ setting('radflux.method', 'varchar') }} != 'original' as is_below_rayleigh
    from {{ ref('int_tested_minutes') }}
)

select
    * exclude (is_tracker_off, is_below_rayleigh) replace (
        if(qc_swd_possible, swd_w_m2, null) as swd_w_m2,
        if(qc_dni_possible and not is_tracker_off, dni_w_m2, null) as dni_w_m2,
        if(qc_dif_possible and not is_tracker_off and not is_below_rayleigh, dif_w_m2, null) as dif_w_m2,
        if(qc_swu_possible, swu_w_m2, null) as swu_w_m2,
        if(qc_lwd_possible, lwd_w_m2, null) as lwd_w_m2,
        if(qc_lwu_possible, lwu_w_m2, null) as lwu_w_m2,
        if(qc_air_temperature_possible, air_temperature_k, null) as air_temperature_k,
        if(qc_humidity_possible, relative_humidity_pct, null) as relative_humidity_pct,
        if(qc_pressure_possible, pressure_hpa, null) as pressure_hpa
    )
from tested
