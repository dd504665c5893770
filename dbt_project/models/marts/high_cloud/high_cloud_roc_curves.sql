{% set keys = 'site_code, model, protocol, sample, truth' %}

with steps as (
    select
        {{ keys }},
        floor(probability * 100) / 100 as threshold,
        count(*) filter (true_class = 'present') as n_present,
        count(*) filter (true_class = 'absent') as n_absent
    from {{ ref('high_cloud_outcomes') }}
    group by all
)

select
    {{ keys }},
    threshold,
    sum(n_absent) over downwards / nullif(sum(n_absent) over whole, 0) as false_positive_rate,
    sum(n_present) over downwards / nullif(sum(n_present) over whole, 0) as true_positive_rate
from steps
window whole as (partition by {{ keys }}), downwards as (partition by {{ keys }} order by threshold desc)
order by all
