select
    site_code,
    model,
    protocol,
    fold,
    training_sample,
    model_key,
    parameters,
    n_training_cases,
    experiments.is_simulated,
    {{ is_stale('int_high_cloud_fits', 'site_code', 'experiment') }} as is_stale
from {{ ref('int_high_cloud_fits') }}
inner join {{ ref('int_high_cloud_experiments') }} as experiments using (site_code, experiment)
order by site_code, model, protocol, fold, training_sample
