{{ config(materialized='ephemeral') }}

select distinct
    site_code,
    model,
    protocol,
    is_simulated,
    is_stale
from {{ ref('high_cloud_models') }}
