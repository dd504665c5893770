-- A view, because the checks run after dbt.
{{ config(materialized='view') }}

select
    suite,
    check_name,
    description,
    blocks_publishing,
    passed,
    details,
    run_id
from {{ source('meta', 'check_results') }}
qualify run_id = max(run_id) over ()
