-- One row per station, which changes when its `skyhouse` predictions do.
{{ config(materialized='view') }}

select
    station_code,
    is_wanted,
    fingerprint
from {{ ref('int_sky_experiments') }}
where experiment = if(protocol is null, 'pooled', 'own')
