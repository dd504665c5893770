with rules as (
    select unnest({{ collocation_rules() }}) as rule
),

reports as (
    select
        rules.rule,
        observations.*
    from {{ ref('cloud_observations') }} as observations
    cross join rules
    where
        observations.high_cloud != 'unobservable'
        and observations.site_code in (select lidar.site_code from {{ ref('lidar_observations') }} as lidar)
        -- The study's table leaves out every report that names cirrostratus or cirrocumulus.
        and (rules.rule = 'as_described' or coalesce(observations.high_cloud_form, 'Ci') = 'Ci')
),

soundings as (
    select
        rules.rule,
        lidar.site_code,
        lidar.time_utc,
        lidar.high_cloud,
        if(lidar.high_cloud = 'present', lidar.base_height_m, null) as base_height_m
    from {{ ref('lidar_observations') }} as lidar
    cross join rules
    where lidar.high_cloud != 'unobservable'
),

-- One sorted pass over both kinds of time finds each sounding's neighbours, however long the record.
timeline as (
    select
        *,
        null::timestamp as report_time_utc
    from soundings
    union all by name
    select
        rule,
        site_code,
        time_utc,
        time_utc as report_time_utc
    from reports
),

neighbours as (
    select
        * exclude (report_time_utc),
        max(report_time_utc) over (partition by site_code, rule order by time_utc asc) as earlier_utc,
        min(report_time_utc) over (partition by site_code, rule order by time_utc desc) as later_utc
    from timeline
    qualify report_time_utc is null
),

nearest as (
    select
        *,
        -- A tie goes to the earlier report.
        if(earlier_utc is null or later_utc - time_utc < time_utc - earlier_utc, later_utc, earlier_utc) as nearest_utc,
        abs(epoch(time_utc - nearest_utc)) as separation_s,
        coalesce(base_height_m >= {{ setting('observers.cirrus_base_m') }}, false) as is_cirrus
    from neighbours
)

select
    nearest.site_code,
    nearest.rule,
    nearest.time_utc as sounding_time_utc,
    reports.time_utc as report_time_utc,
    nearest.separation_s,
    case
        when nearest.high_cloud = 'present' then if(reports.high_cloud = 'present', 'both', 'lidar_only')
        else if(reports.high_cloud = 'present', 'observer_only', 'neither')
    end as situation,
    nearest.base_height_m,
    reports.high_cloud_form,
    reports.total_cloud_tenths,
    reports.is_in_filtered_sample,
    case
        when reports.solar_zenith_deg < {{ setting('observers.night_zenith_deg') }} then 'day'
        when reports.solar_zenith_deg is not null then 'night'
        else 'unknown'
    end as daylight,
    ['DJF', 'MAM', 'JJA', 'SON'][month(reports.time_utc) % 12 // 3 + 1] as season,
    case
        when nearest.high_cloud = 'absent' then 'no cloud'
        when nearest.base_height_m is null then 'unknown'
        when nearest.base_height_m < 6000 then 'under 6 km'
        when nearest.base_height_m < 8000 then '6 to 8 km'
        when nearest.base_height_m < 10000 then '8 to 10 km'
        else '10 km and above'
    end as base_height
from nearest
inner join reports
    on nearest.site_code = reports.site_code and nearest.rule = reports.rule and nearest.nearest_utc = reports.time_utc
where
    case
        when nearest.rule = 'as_described' and nearest.is_cirrus
            then nearest.separation_s <= {{ setting('observers.cirrus_tolerance_s') }}
        when nearest.rule = 'as_described' then nearest.separation_s <= {{ setting('observers.tolerance_s') }}
        when nearest.is_cirrus then nearest.separation_s < {{ setting('observers.published_cirrus_tolerance_s') }}
        else nearest.separation_s < {{ setting('observers.published_tolerance_s') }}
    end
order by all
