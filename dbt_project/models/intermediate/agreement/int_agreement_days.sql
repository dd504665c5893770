-- One row per site, rule, sample, stratum and day, with that day's 2 x 2 table. A site's days are numbered in a run.
with memberships as (
    select
        pairs.site_code,
        pairs.rule,
        samples.sample,
        pairs.situation,
        pairs.report_time_utc,
        pairs.report_time_utc::date as day_utc,
        unnest(['all', 'daylight', 'season', 'base_height']) as split,
        unnest(['all', pairs.daylight, pairs.season, pairs.base_height]) as stratum
    from {{ ref('lidar_observer_pairs') }} as pairs
    inner join (values ('all'), ('filtered')) as samples (sample)
        on samples.sample = 'all' or pairs.is_in_filtered_sample
)

select
    site_code,
    rule,
    sample,
    split,
    stratum,
    dense_rank() over (order by site_code, rule, sample, split, stratum) as stratum_id,
    dense_rank() over (order by site_code, day_utc) as day_id,
    count(distinct report_time_utc) as n_reports,
    {{ contingency_counts() }}
from memberships
group by site_code, rule, sample, split, stratum, day_utc
