{{ config(materialized='view') }}

with skipped as (
    select
        station_code,
        'No classifier of its own: ' || skip_reason || '. '
        || case
            when len(pool_stations) > 0
                then 'It is predicted by a model of ' || array_to_string(pool_stations, ', ') || '.'
            when mean_temperature_k is not null
                then 'Load a station with shortwave labels to get predictions from a pooled model.'
            else ''
        end as message
    from {{ ref('sky_stations') }}
    where skip_reason is not null and {{ setting('run.train', 'boolean') }}
),

not_studied as (
    select
        station_code,
        'Left out of the study: too few labelled minutes have humidity, which its features need.' as message
    from {{ ref('sky_stations') }}
    where
        protocol is not null
        and {{ setting('run.study', 'boolean') }}
        and station_code not in (
            select scores.test_station from {{ ref('sky_model_scores') }} as scores
            where scores.model != 'skyhouse'
        )
),

stale as (
    select distinct
        test_station as station_code,
        if(
            model = 'skyhouse' and protocol not in ('coldest_days', 'cross_station'),
            'The classifier predates changes to its inputs. Run without --no-train to renew it.',
            'The study predates changes to its inputs. Run with --study to renew it.'
        ) as message
    from {{ ref('sky_model_fits') }}
    where is_stale
),

notices as (
    select * from skipped
    union all
    select * from not_studied
    union all
    select * from stale
)

select
    station_code as site_code,
    'sky classifiers' as topic,
    trim(message) as message
from notices
