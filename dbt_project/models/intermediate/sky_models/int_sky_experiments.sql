-- One row per station and experiment: the unit that is trained, kept, or marked stale.
with digests as (
    select
        station_code,
        sum(digest) as digest
    from {{ ref('int_sky_days') }}
    group by station_code
),

experiments as (
    select
        plans.*,
        kinds.experiment,
        case kinds.experiment when 'pooled' then plans.pool_stations when 'study_transfer' then plans.peer_stations end
            as other_stations
    from {{ ref('int_sky_plans') }} as plans
    cross join (values ('own'), ('pooled'), ('study'), ('study_transfer')) as kinds (experiment)
)

select
    experiments.*,
    case
        when experiments.experiment like 'study%' then {{ setting('run.study', 'boolean') }}
        else {{ setting('run.train', 'boolean') }}
    end as is_wanted,
    md5(
        concat(
            (
                select string_agg(digests.station_code || digests.digest, ' ' order by digests.station_code)
                from digests
                where
                    digests.station_code = experiments.station_code
                    or list_contains(experiments.other_stations, digests.station_code)
            ),
            experiments.protocol,
            {{ settings_digest('sky_models') }}
        )
    ) as fingerprint
from experiments
