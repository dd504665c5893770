-- A view, so that marking predictions stale rewrites no minute.
{{ config(materialized='view') }}

select
    station_code,
    time_utc,
    model,
    sky_condition,
    {% for class in ['clear', 'cloudy', 'overcast'] %}
        {{ class }}_per_mille / 1000 as probability_{{ class }},
    {% endfor %}
    -- Every minute belongs to one fold, and is predicted by the model that left that fold out.
    true as is_held_out,
    experiment = 'pooled' as is_pooled,
    is_extrapolated,
    protocol,
    fold::integer as fold,
    {{ is_stale('int_sky_predictions', 'station_code', 'experiment') }} as is_stale
from {{ ref('int_sky_predictions') }}
