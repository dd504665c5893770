-- One row per station, which changes when its `skyhouse` predictions do, or the longwave label set beside them.
{{ config(materialized='view') }}

select
    station_code,
    is_wanted,
    fingerprint || {{ settings_digest('radflux', 'labels') }} as fingerprint
from {{ ref('int_sky_experiments') }}
where experiment = if(protocol is null, 'pooled', 'own')
