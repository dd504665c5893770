-- One row per station and minute with data, without the values that their provider doubts.
-- Where files overlap, the first in rank gives the whole minute. Upward fluxes often come in a file of their own,
-- so those are taken from the first file that has them.
{% set upward = ['swu_w_m2', 'lwu_w_m2'] %}

with delivered as not materialized (
    select
        minutes.station_code,
        minutes.time_utc,
        minutes.step_minutes,
        {% for column in radiation_values() %}
            if(coalesce(minutes.doubted_values, 0) & {{ 2 ** loop.index0 }} = 0, minutes.{{ column }}, null)
                as {{ column }},
        {% endfor %}
        files.file_rank,
        files.overlaps_another
    from {{ source('raw', 'radiation_minutes') }} as minutes
    inner join {{ ref('stg_radiation_files') }} as files on minutes.file_id = files.file_id
    where coalesce(minutes.{{ radiation_values() | join(', minutes.') }}) is not null
),

contested as (
    select
        *,
        (coalesce(swd_w_m2, dni_w_m2, dif_w_m2, lwd_w_m2) is null)::integer * 1e9 + file_rank as minute_rank
    from delivered
    where overlaps_another
),

-- Few files overlap, so only their minutes pay for the grouping.
settled as (
    select * exclude (file_rank, overlaps_another) from delivered
    where not overlaps_another
    union all by name
    select
        station_code,
        time_utc,
        {% for column in radiation_values() %}
            {{ 'arg_min' if column in upward else 'arg_min_null' }}({{ column }}, minute_rank) as {{ column }},
        {% endfor %}
        arg_min(step_minutes, minute_rank) as step_minutes
    from contested
    group by station_code, time_utc
)

select
    * exclude (air_temperature_c),
    round(air_temperature_c + 273.15, 3) as air_temperature_k
from settled
