with scores as (
    {{ overall_scores(ref('sky_model_confusion'), sky_fit_key() + ['is_stale']) }}
)

select
    * exclude (is_stale),
    is_stale
from scores
order by all
