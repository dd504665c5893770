-- A view, because a run is recorded after dbt.
{{ config(materialized='view') }}

select
    run_id,
    started_at_utc,
    finished_at_utc,
    skyhouse_version,
    settings,
    input_sha256
from {{ source('meta', 'runs') }}
