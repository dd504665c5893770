with answers as (
    select
        site_code,
        model,
        fold,
        training_sample,
        models.model_key,
        models.is_simulated,
        models.is_stale,
        unnest(fits.times_utc) as time_utc,
        unnest(fits.probabilities) as probability
    from {{ ref('int_high_cloud_fits') }} as fits
    inner join {{ ref('high_cloud_models') }} as models using (site_code, model, protocol, fold, training_sample)
    where protocol in ('blocked', 'final')
),

filtered as (
    select * from answers
    where training_sample = 'filtered'
)

select
    site_code,
    time_utc,
    answers.model,
    answers.probability,
    filtered.probability as filtered_probability,
    -- The final model is asked only about days before or after all the reports.
    true as is_held_out,
    nullif(answers.fold, 0) as fold,
    answers.model_key,
    answers.is_simulated,
    answers.is_stale
from answers
left join filtered using (site_code, model, time_utc)
where answers.training_sample = 'all' or starts_with(model, 'paper_')
order by site_code, model, time_utc
