{% set keys = ['site_code', 'model', 'protocol', 'sample', 'truth', 'fold'] %}

with classes as (
    {{ class_scores(ref('high_cloud_confusion_counts'), keys) }}
),

areas as (
    select
        {{ keys | join(', ') }},
        any_value(roc_auc) as roc_auc,
        {{ weekly_margin('influence') }} as margin
    from {{ ref('int_high_cloud_ranks') }}
    group by all
)

select
    {{ keys | join(', ') }},
    classes.class,
    classes.n_true as n_cases,
    areas.roc_auc,
    {{ share_interval("areas.roc_auc", "areas.margin", "roc_auc") }},
    classes.precision,
    classes.recall,
    classes.f1,
    flags.is_simulated,
    flags.is_stale
from classes
left join areas using ({{ keys | join(', ') }})
inner join {{ ref('int_high_cloud_flags') }} as flags using (site_code, model, protocol)
order by all
