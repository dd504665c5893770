{% set keys = 'site_code, model, protocol, sample, truth' %}

with means as (
    select
        {{ keys }},
        count(*) as n_folds,
        avg(roc_auc order by fold) as roc_auc
    from (select distinct {{ keys }}, fold, roc_auc from {{ ref('int_high_cloud_ranks') }})
    group by all
),

-- Repeats score the same week again, which must not narrow the interval.
weeks as (
    select
        {{ keys }},
        ranks.week_utc,
        means.n_folds,
        means.roc_auc,
        sum(ranks.influence order by ranks.fold) / means.n_folds as influence
    from {{ ref('int_high_cloud_ranks') }} as ranks
    inner join means using ({{ keys }})
    group by {{ keys }}, ranks.week_utc, means.n_folds, means.roc_auc
),

calendar as (
    select * exclude (model) from weeks
    where model = 'calendar'
),

compared as (
    select
        {{ keys }},
        weeks.n_folds,
        weeks.roc_auc,
        max(calendar.roc_auc) as calendar_roc_auc,
        {{ weekly_margin('weeks.influence') }} as margin,
        {{ weekly_margin('weeks.influence - calendar.influence') }} as gain_margin
    from weeks
    left join calendar using (site_code, protocol, sample, truth, week_utc)
    group by {{ keys }}, weeks.n_folds, weeks.roc_auc
),

totals as (
    select
        {{ keys }},
        if(protocol = 'repeated', count(distinct time_utc), count(*)) as n_cases,
        avg(pow(probability - (true_class = 'present')::integer, 2)::decimal(18, 15)) as brier_score
    from {{ ref('high_cloud_outcomes') }}
    group by {{ keys }}
)

select
    {{ keys }},
    compared.n_folds,
    totals.n_cases,
    compared.roc_auc,
    {{ share_interval('compared.roc_auc', 'compared.margin', 'roc_auc') }},
    compared.calendar_roc_auc,
    compared.roc_auc - compared.calendar_roc_auc as gain,
    gain - compared.gain_margin as gain_low,
    gain + compared.gain_margin as gain_high,
    totals.brier_score,
    flags.is_simulated,
    flags.is_stale
from compared
inner join totals using ({{ keys }})
inner join {{ ref('int_high_cloud_flags') }} as flags using (site_code, model, protocol)
order by all
