select
    {{ sky_fit_key() | join(', ') }},
    train_stations,
    model_key,
    list_sum((card -> 'class_counts')::bigint[])::bigint as n_training_minutes,
    (card ->> 'trained_from_utc')::timestamp as trained_from_utc,
    (card ->> 'trained_to_utc')::timestamp as trained_to_utc,
    (card -> 'features')::varchar[] as features,
    (card -> 'importances')::double[] as importances,
    card ->> 'recipe' as hyperparameters,
    card ->> 'libraries' as library_versions,
    is_stale
from {{ sky_fits() }}
order by {{ sky_fit_key() | join(', ') }}
