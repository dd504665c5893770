-- depends_on: {{ ref('int_high_cloud_scored_sites') }}
with answers as (
    select
        site_code,
        model,
        protocol,
        fold,
        training_sample,
        unnest(times_utc) as time_utc,
        unnest(probabilities) as probability
    from {{ ref('int_high_cloud_fits') }}
    where protocol != 'final' and {{ in_partition('site_code') }}
)

select
    site_code,
    answers.model,
    answers.protocol,
    samples.sample,
    truths.truth,
    answers.fold,
    time_utc,
    truths.seen_at_utc,
    truths.high_cloud as true_class,
    if(answers.probability >= 0.5, 'present', 'absent') as predicted_class,
    answers.probability
from answers
inner join {{ ref('int_high_cloud_truths') }} as truths using (site_code, time_utc)
inner join (values ('all'), ('filtered')) as samples (sample) on samples.sample = 'all' or truths.is_filtered
where
    truths.high_cloud != 'unobservable'
    -- The study trains on its filtered sample alone.
    and (answers.training_sample = samples.sample or starts_with(answers.model, 'paper_'))
    -- Shuffled folds hold only filtered reports, and their models have seen the day of every sounding.
    and (answers.protocol != 'repeated' or (samples.sample = 'filtered' and truths.truth = 'observer'))
