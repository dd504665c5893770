-- One row per site that has enough reports, and experiment: `default` is our models, and `study` is the paper's.
{% set fewest = setting('high_cloud_models.min_cases_per_class') %}

with labels as (
    select
        site_code,
        least(count(*) filter (high_cloud = 'present'), count(*) filter (high_cloud = 'absent')) as n_rarer,
        least(
            count(*) filter (high_cloud = 'present' and is_filtered),
            count(*) filter (high_cloud = 'absent' and is_filtered)
        ) as n_rarer_filtered,
        sum(hash(time_utc, high_cloud, is_filtered)) filter (high_cloud in ('present', 'absent')) as label_digest
    from {{ ref('high_cloud_cases') }}
    group by site_code
),

profiles as (
    select
        site_code,
        bool_or(is_simulated) as is_simulated,
        md5(string_agg(fingerprint, ' ' order by year)) as profile_digest
    from {{ ref('int_profile_years') }}
    group by site_code
)

select
    labels.site_code,
    experiments.experiment,
    profiles.is_simulated,
    concat_ws(
        ' ', labels.label_digest, profiles.profile_digest, sites.longitude, {{ settings_digest('high_cloud_models') }},
        if(experiments.experiment = 'study', {{ setting('run.study_libraries', 'varchar') }}, null)
    ) as fingerprint,
    {{ setting('run.train', 'boolean') }}
    and (experiments.experiment = 'default' or {{ setting('run.study', 'boolean') }}) as is_wanted
from labels
inner join profiles using (site_code)
inner join {{ ref('sites') }} as sites using (site_code)
cross join (values ('default'), ('study')) as experiments (experiment)
where if(experiments.experiment = 'study', labels.n_rarer_filtered, labels.n_rarer) >= {{ fewest }}
