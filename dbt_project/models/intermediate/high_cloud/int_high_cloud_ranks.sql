-- One row per fold and week: the fold's ROC AUC, and how much that week's cases pull on it (DeLong et al. 1988).
-- depends_on: {{ ref('int_high_cloud_scored_sites') }}
{% set fold = 'site_code, model, protocol, sample, truth, fold' %}

with outcomes as (
    select
        *,
        (true_class = 'present')::integer as is_present
    from {{ ref('high_cloud_outcomes') }}
    where {{ in_partition('site_code') }}
),

counted as (
    select
        {{ fold }},
        time_utc,
        is_present,
        -- Cases of the other class that this one is ranked rightly against. A tie counts half.
        if(
            is_present = 1,
            sum(1 - is_present) over upwards - sum(1 - is_present) over tied / 2,
            sum(is_present) over whole - sum(is_present) over upwards + sum(is_present) over tied / 2
        ) as n_rightly_ranked,
        sum(is_present) over whole as n_present,
        sum(1 - is_present) over whole as n_absent
    from outcomes
    window
        whole as (partition by {{ fold }}),
        upwards as (partition by {{ fold }} order by probability),
        tied as (partition by {{ fold }} order by probability range between current row and current row)
),

weeks as (
    select
        {{ fold }},
        date_trunc('week', time_utc) as week_utc,
        n_present * n_absent as n_pairs,
        sum(n_rightly_ranked) as n_rightly_ranked,
        sum(if(is_present = 1, n_absent, n_present)) as n_comparisons
    from counted
    where n_present > 0 and n_absent > 0
    group by all
)

select
    {{ fold }},
    week_utc,
    -- Every pair is counted from both of its ends.
    sum(n_rightly_ranked) over (partition by {{ fold }}) / (2 * n_pairs) as roc_auc,
    (n_rightly_ranked - roc_auc * n_comparisons) / n_pairs as influence
from weeks
