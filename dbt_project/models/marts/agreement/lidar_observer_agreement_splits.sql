{% set cells = ['n_neither', 'n_observer_only', 'n_lidar_only', 'n_both'] %}
{% set resampled = ['kappa', 'hit_rate', 'false_alarm_rate', 'false_alarm_ratio', 'odds_ratio'] %}

with memberships as (
    select
        pairs.site_code,
        pairs.rule,
        samples.sample,
        pairs.situation,
        pairs.report_time_utc,
        unnest(['all', 'daylight', 'season', 'base_height']) as split,
        unnest(['all', pairs.daylight, pairs.season, pairs.base_height]) as stratum
    from {{ ref('lidar_observer_pairs') }} as pairs
    inner join (values ('all'), ('filtered')) as samples (sample)
        on samples.sample = 'all' or pairs.is_in_filtered_sample
),

days as (
    select
        site_code,
        rule,
        sample,
        split,
        stratum,
        report_time_utc::date as day_utc,
        count(distinct report_time_utc) as n_reports,
        {{ contingency_counts() }}
    from memberships
    group by all
),

strata as (
    select
        site_code,
        rule,
        sample,
        split,
        stratum,
        row_number() over ()::int as stratum_id,
        count(*) as n_days,
        sum(n_reports) as n_reports,
        {% for cell in cells %}sum({{ cell }}) as {{ cell }}{{ ',' if not loop.last }}{% endfor %}
    from days
    group by site_code, rule, sample, split, stratum
),

-- Soundings of one day share their weather and often their report, so whole days are drawn, with replacement.
-- A draw depends on nothing but its number and the site's days in order, so every build gives the same intervals.
numbered_days as (
    select
        strata.stratum_id,
        dense_rank() over (order by site_code, days.day_utc) as day_id,
        site_code,
        {% for cell in cells %}days.{{ cell }}::int as {{ cell }}{{ ',' if not loop.last }}{% endfor %}
    from days
    inner join strata using (site_code, rule, sample, split, stratum)
),

site_days as (
    select
        min(day_id) as first_day_id,
        count(distinct day_id) as n_days,
        unnest(range(n_days)) as draw
    from numbered_days
    group by site_code
),

draws as (
    select
        resamples.resample,
        site_days.first_day_id
        + (hash((resamples.resample << 32) + site_days.draw) % site_days.n_days::ubigint)::bigint as day_id
    from site_days
    cross join (select unnest(range({{ setting('observers.resamples', 'int') }})) as resample) as resamples
),

resamples as (
    select
        numbered_days.stratum_id,
        {% for cell in cells %}sum(numbered_days.{{ cell }}) as {{ cell }}{{ ',' if not loop.last }}{% endfor %}
    from draws
    inner join numbered_days on draws.day_id = numbered_days.day_id
    group by numbered_days.stratum_id, draws.resample
),

intervals as (
    select
        stratum_id,
        {% for name in resampled %}
            -- Resamples in which a figure does not exist are its extremes; where they are many, no interval is honest.
            if(
                count({{ contingency_statistic(name) }}) >= 0.975 * {{ setting('observers.resamples') }},
                quantile_cont({{ contingency_statistic(name) }}, [0.025, 0.975]),
                null
            ) as {{ name }}_bounds{{ ',' if not loop.last }}
        {% endfor %}
    from resamples
    group by stratum_id
),

-- A site with both kinds of data keeps its four rows even if no pair is found.
wholes as (
    select
        sites.site_code,
        rules.rule,
        samples.sample,
        'all' as split,
        'all' as stratum
    from (
        select site_code from {{ ref('lidar_observations') }}
        intersect
        select site_code from {{ ref('cloud_observations') }}
    ) as sites
    cross join unnest({{ collocation_rules() }}) as rules (rule)
    cross join (values ('all'), ('filtered')) as samples (sample)
),

counted as (
    select
        site_code,
        rule,
        sample,
        split,
        stratum,
        strata.stratum_id,
        {% for column in ['n_days', 'n_reports'] + cells %}
            coalesce(strata.{{ column }}, 0)::bigint as {{ column }}{{ ',' if not loop.last }}
        {% endfor %}
    from strata
    full outer join wholes using (site_code, rule, sample, split, stratum)
),

scored as (
    select
        *,
        {{ contingency_statistic('hit_rate') }} as hit_rate,
        {{ contingency_statistic('false_alarm_rate') }} as false_alarm_rate,
        -- A base height is the lidar's own answer, so within one the lidar cannot be set against the observer.
        {% for name in ['chi2_independence', 'chi2_homogeneity', 'chi2_mcnemar', 'odds_ratio', 'kappa', 'false_alarm_ratio'] %}
            if(split = 'base_height', null, {{ contingency_statistic(name) }}) as {{ name }},
        {% endfor %}
        -- Woolf's 95% interval, which takes the pairs for independent.
        exp(1.959963984540054::double * {{ contingency_statistic('log_odds_ratio_error') }}) as odds_ratio_factor
    from counted
)

select
    scored.* exclude (stratum_id, odds_ratio_factor),
    {{ cells | join(' + ') }} as n_pairs,
    {% for test in ['independence', 'homogeneity', 'mcnemar'] %}
        {{ chi2_p_value('scored.chi2_' ~ test) }} as p_{{ test }},
    {% endfor %}
    {% for name in resampled %}
        if(scored.{{ name }} is null, null, intervals.{{ name }}_bounds[1]) as {{ name }}_resampled_low,
        if(scored.{{ name }} is null, null, intervals.{{ name }}_bounds[2]) as {{ name }}_resampled_high,
    {% endfor %}
    scored.odds_ratio / scored.odds_ratio_factor as odds_ratio_low,
    scored.odds_ratio * scored.odds_ratio_factor as odds_ratio_high
from scored
left join intervals on scored.stratum_id = intervals.stratum_id and scored.n_days >= 5
order by all
