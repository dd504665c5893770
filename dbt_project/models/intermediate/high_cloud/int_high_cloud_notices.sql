with sites as (
    select
        site_code,
        count(*) as n_profiles,
        count(*) filter (high_cloud = 'present') as n_present,
        count(*) filter (high_cloud = 'absent') as n_absent,
        count(*) filter (mean_relative_humidity_pct is not null) as n_humid
    from {{ ref('high_cloud_cases') }}
    group by site_code
),

fitted as (
    select
        site_code,
        experiment,
        list(distinct model) as models,
        sum(len(times_utc)) filter (model = 'skyhouse' and training_sample = 'all') as n_answered
    from {{ ref('int_high_cloud_fits') }}
    group by site_code, experiment
),

messages as (
    select
        site_code,
        format(
            'No high-cloud model: it needs {} reports each of high cloud and of none at the times of its profiles, '
            || 'and has {} and {}. observer_station and sounding_station join two stations into one site.',
            {{ setting('high_cloud_models.min_cases_per_class', 'integer') }}, sites.n_present, sites.n_absent
        ) as message
    from sites
    anti join {{ ref('int_high_cloud_experiments') }} using (site_code)
    where {{ setting('run.train', 'boolean') }}

    union all
    select
        site_code,
        'No profile has humidity from 6 to 12 km, on which the high-cloud model mostly relies. '
        || 'From ERA5, request relative or specific humidity up to 150 hPa.' as message
    from sites
    semi join {{ ref('int_high_cloud_experiments') }} using (site_code)
    where sites.n_humid = 0

    union all
    select
        site_code,
        format(
            '{} profiles have no high-cloud prediction, because the other days hold too few reports of high cloud, or '
            || 'of none, to learn from. Load a longer period.', sites.n_profiles - coalesce(fitted.n_answered, 0)
        ) as message
    from sites
    inner join {{ ref('int_high_cloud_experiments') }} as experiments using (site_code)
    left join fitted using (site_code, experiment)
    where experiment = 'default' and experiments.is_wanted and coalesce(fitted.n_answered, 0) < sites.n_profiles

    union all
    select
        site_code,
        'The high-cloud study was left out: too few reports pass its cloud-amount filter.' as message
    from {{ ref('int_high_cloud_experiments') }}
    where {{ setting('run.study', 'boolean') }}
    group by site_code
    having count(*) filter (experiment = 'study') = 0

    union all
    select
        fitted.site_code,
        'The high-cloud study ran without ' || string_agg(extras.title, ' and ' order by extras.title)
        || '. Run `pip install ".[study]"` in a clone of Skyhouse, then `skyhouse run --study`.' as message
    from fitted
    inner join (
        values ('paper_catboost', 'CatBoost'), ('paper_lightgbm', 'LightGBM'), ('umap', 'UMAP')
    ) as extras (model, title) on not list_contains(fitted.models, extras.model)
    where fitted.experiment = 'study' and list_contains(fitted.models, 'paper_xgboost')
    group by fitted.site_code

    union all
    select
        site_code,
        'This site has both simulated and measured files, which are never used together to predict high cloud. '
        || 'Give the simulated ones a home of their own.' as message
    from {{ ref('stg_file_spans') }} as spans
    semi join sites using (site_code)
    where spans.raw_table != 'radiation_minutes'
    group by site_code
    having count(distinct spans.is_simulated) > 1
)

select
    site_code,
    'high cloud' as topic,
    message
from messages
