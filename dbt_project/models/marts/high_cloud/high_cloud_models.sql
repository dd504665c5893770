select
    site_code,
    fits.model,
    fits.protocol,
    fits.fold,
    fits.training_sample,
    fits.model_key,
    fits.parameters,
    fits.n_training_cases,
    experiments.is_simulated,
    {{ is_stale('int_high_cloud_fits', 'site_code', 'experiment') }} as is_stale
from {{ ref('int_high_cloud_fits') }} as fits
inner join {{ ref('int_high_cloud_experiments') }} as experiments using (site_code, experiment)
order by all
