with by_fold as (
    select
        train_station as station_code,
        model,
        unnest(features) as feature,
        unnest(importances) as importance
    from {{ ref('sky_model_fits') }}
    where fold is not null and importances is not null
)

select
    station_code,
    model,
    feature,
    avg(importance order by importance) as importance
from by_fold
group by station_code, model, feature
order by all
