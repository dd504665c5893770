{% set resampled = ['kappa', 'hit_rate', 'false_alarm_rate', 'false_alarm_ratio', 'odds_ratio'] %}
{% set two_sided = [
    'chi2_independence', 'chi2_homogeneity', 'chi2_mcnemar', 'odds_ratio', 'kappa', 'false_alarm_ratio'
] %}

-- depends_on: {{ ref('int_agreement_sites') }}
with samples as (
    select unnest(['all', 'filtered']) as sample
),

memberships as (
    select
        pairs.rule,
        samples.sample,
        pairs.situation,
        pairs.report_time_utc,
        pairs.report_time_utc::date as day_utc,
        unnest(['all', 'daylight', 'season', 'base_height']) as split,
        unnest(['all', pairs.daylight, pairs.season, pairs.base_height]) as stratum
    from {{ ref('lidar_observer_pairs') }} as pairs
    inner join samples on samples.sample = 'all' or pairs.is_in_filtered_sample
    where {{ in_partition('pairs.site_code') }}
),

-- Each day's 2 x 2 table in each stratum.
days as (
    select
        rule,
        sample,
        split,
        stratum,
        dense_rank() over (order by rule, sample, split, stratum) as stratum_id,
        dense_rank() over (order by day_utc) as day_id,
        count(distinct report_time_utc) as n_reports,
        {{ contingency_counts() }}
    from memberships
    group by rule, sample, split, stratum, day_utc
),

-- Soundings of one day share their weather and often their report, so whole days are drawn, with replacement.
site_days as (
    select
        max(day_id)::ubigint as n_days,
        unnest(range(max(day_id))) as draw
    from days
),

resample_numbers as (
    select unnest(range({{ setting('observers.resamples', 'int') }})) as resample
),

-- A draw depends on nothing but its number and the site's days in order, so every build gives the same intervals.
draws as (
    select
        numbers.resample,
        1 + (hash((numbers.resample << 32) + site_days.draw) % site_days.n_days)::bigint as day_id
    from site_days
    cross join resample_numbers as numbers
),

resamples as (
    select
        days.stratum_id,
        {{ summed_counts() }}
    from draws
    inner join days on draws.day_id = days.day_id
    group by days.stratum_id, draws.resample
),

-- Resamples in which a figure does not exist are its extremes: where they fill a tail, there is no interval.
intervals as (
    select
        {% for name in resampled %}
            if(
                count({{ contingency_statistic(name) }}) >= 0.975 * {{ setting('observers.resamples') }},
                quantile_cont({{ contingency_statistic(name) }}, [0.025, 0.975]),
                null
            ) as {{ name }}_bounds,
        {% endfor %}
        stratum_id
    from resamples
    group by stratum_id
),

-- An empty day gives a site its four rows even if no pair is found.
padded_days as (
    select * from days
    union all by name
    select
        unnest({{ collocation_rules() }}) as rule,
        sample,
        'all' as split,
        'all' as stratum
    from samples
),

counted as (
    select
        {{ partition_value('site_code') }}::varchar as site_code,
        rule,
        sample,
        split,
        stratum,
        max(stratum_id) as stratum_id,
        count(day_id) as n_days,
        coalesce(sum(n_reports), 0)::bigint as n_reports,
        {{ summed_counts() }}
    from padded_days
    group by all
),

scored as (
    select
        *,
        n_neither + n_observer_only + n_lidar_only + n_both as n_pairs,
        {{ contingency_statistic('hit_rate') }} as hit_rate,
        {{ contingency_statistic('false_alarm_rate') }} as false_alarm_rate,
        -- A base height is the lidar's own answer, so within one the lidar cannot be set against the observer.
        {% for name in two_sided %}
            if(split = 'base_height', null, {{ contingency_statistic(name) }}) as {{ name }},
        {% endfor %}
        -- Woolf's 95% interval, which takes the pairs for independent.
        exp(1.959963984540054::double * {{ contingency_statistic('log_odds_ratio_error') }}) as odds_ratio_factor
    from counted
)

select
    scored.* exclude (stratum_id, odds_ratio_factor),  -- noqa: RF02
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
-- A few days cannot show how days vary.
left join intervals on scored.stratum_id = intervals.stratum_id and scored.n_days >= 5
order by all
