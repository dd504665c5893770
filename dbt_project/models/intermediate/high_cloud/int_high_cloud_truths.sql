-- One row per observer report or lidar sounding that has a profile near it in time. `time_utc` is that profile's.
{% set tolerance_s = "60 * " ~ setting('high_cloud_models.max_separation_minutes') %}

with profiles as (
    select distinct
        site_code,
        time_utc
    from {{ ref('profile_summaries') }}
    where source != 'era5_distant'
),

seen as (
    select
        site_code,
        time_utc as seen_at_utc,
        'observer' as truth,
        high_cloud,
        total_cloud_tenths,
        -- The study keeps high cloud under a cloudy sky, and no high cloud under a clear one.
        coalesce(
            is_in_filtered_sample
            and (high_cloud = 'present') = (total_cloud_tenths > {{ setting('observers.clear_max_tenths') }}),
            false
        ) as is_filtered
    from {{ ref('cloud_observations') }}
    union all by name
    select
        site_code,
        time_utc as seen_at_utc,
        'lidar' as truth,
        high_cloud
    from {{ ref('lidar_observations') }}
),

-- Simulated and measured data never meet: a site's truth must be of the same kind as its profiles.
other_kind as (
    select
        spans.*,
        if(spans.raw_table = 'observer_reports', 'observer', split_part(spans.raw_table, '_', 1)) as truth
    from {{ ref('stg_file_spans') }} as spans
    semi join {{ ref('int_profile_years') }} as years
        on spans.site_code = years.site_code and spans.is_simulated != years.is_simulated
),

bracketed as (
    select
        seen.*,
        if(
            later.time_utc - seen.seen_at_utc < seen.seen_at_utc - earlier.time_utc or earlier.time_utc is null,
            later.time_utc, earlier.time_utc
        ) as time_utc
    from seen
    asof left join profiles as earlier on seen.site_code = earlier.site_code and seen.seen_at_utc >= earlier.time_utc
    asof left join profiles as later on seen.site_code = later.site_code and seen.seen_at_utc <= later.time_utc
    anti join other_kind
        on
            seen.site_code = other_kind.site_code and seen.truth = other_kind.truth
            and seen.seen_at_utc between other_kind.first_time_utc and other_kind.last_time_utc
),

-- A profile keeps all its soundings but only its nearest report, preferring one that saw the high level.
paired as (
    select * from bracketed
    where abs(epoch(seen_at_utc - time_utc)) <= {{ tolerance_s }}
    qualify truth = 'lidar' or row_number() over (
        partition by site_code, time_utc, truth
        order by high_cloud = 'unobservable', abs(epoch(seen_at_utc - time_utc)), seen_at_utc
    ) = 1
)

-- A sounding is in the filtered sample if the report at its profile is.
select * replace (coalesce(bool_or(is_filtered) over (partition by site_code, time_utc), false) as is_filtered)
from paired
