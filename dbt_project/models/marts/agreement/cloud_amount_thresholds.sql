with amounts as (
    select
        site_code,
        rule,
        situation,
        total_cloud_tenths,
        count(*) as n_pairs
    from {{ ref('lidar_observer_pairs') }}
    group by all
),

candidates as (
    select
        clear.tenths::int as clear_max_tenths,
        cloudy.tenths::int as cloudy_min_tenths
    from generate_series(0, 10) as clear (tenths)
    inner join generate_series(0, 10) as cloudy (tenths) on clear.tenths < cloudy.tenths
),

counted as (
    select
        amounts.site_code,
        amounts.rule,
        candidates.clear_max_tenths,
        candidates.cloudy_min_tenths,
        {{ contingency_counts(
            'amounts.n_pairs * ' ~ passes_amount_filter('total_cloud_tenths', 'clear_max_tenths', 'cloudy_min_tenths') ~ '::int'
        ) }}
    from amounts
    cross join candidates
    group by all
),

scored as (
    select
        *,
        n_neither + n_observer_only + n_lidar_only + n_both as n_pairs,
        {{ contingency_statistic('chi2_homogeneity') }} as chi2_homogeneity
    from counted
),

tested as (
    select
        *,
        {{ chi2_p_value('chi2_homogeneity') }} as p_homogeneity,
        p_homogeneity > {{ setting('observers.significance') }} as is_homogeneous
    from scored
)

select
    *,
    coalesce(is_homogeneous, false) and row_number() over (
        partition by site_code, rule
        order by
            is_homogeneous desc nulls last, n_pairs desc, chi2_homogeneity asc,
            clear_max_tenths asc, cloudy_min_tenths asc
    ) = 1 as is_chosen
from tested
order by all
