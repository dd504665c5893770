{{ config(materialized='view') }}

select
    station_code,
    time_utc,
    case columns('^qc_(.*)')
        when true then 'pass' when false then 'fail' else 'not_testable'
    end as "\1"  -- noqa: RF05
from {{ ref('int_radflux_minutes') }}
