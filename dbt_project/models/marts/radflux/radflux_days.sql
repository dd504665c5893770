{{ config(materialized='view') }}

-- A local day that straddles the UTC new year was fitted with each year, and takes the later fit.
select
    station_code,
    (time_utc + to_hours(utc_offset_hours))::date as local_date,
    any_value(utc_offset_hours) as utc_offset_hours,
    count(*) filter (clear_flag = 1) as n_sw_clear,
    count(*) filter (clear_flag in (2, 3)) as n_lw_clear,
    arg_max_null(
        columns('^days_to_|_scale|_exponent$|^noon_albedo$|^brutsaert_|^lw_coldness_limit_k$'), time_utc
    )
from {{ ref('int_radflux_minutes') }}
group by station_code, local_date
