with judged as (
    {{ current_rows('lidar_soundings') }}
),

-- A table's verdict stands whatever base it gives, as in the study. Of rows for one time, the cloudiest counts.
tabulated as (
    select
        site_code,
        time_utc,
        if(bool_or(has_high_cloud), 'present', 'absent') as high_cloud,
        min(base_height_m) filter (where has_high_cloud and base_height_m > 0) as base_height_m,
        'table' as source
    from judged
    group by site_code, time_utc
),

layers as (
    select
        site_code,
        time_utc,
        count(*) as layer_count,
        min(base_height_m) as lowest_base_height_m,
        min(base_height_m) filter (where is_high) as base_height_m,
        max(top_height_m) filter (where is_high) as top_height_m
    from {{ ref('lidar_layers') }}
    group by site_code, time_utc
),

instrument_bases as (
    select
        site_code,
        time_utc,
        min(instrument_base_height_m) as instrument_base_height_m
    from {{ ref('stg_lidar_signals') }}
    group by site_code, time_utc
),

retrieved as (
    select
        soundings.site_code,
        soundings.time_utc,
        case
            when layers.base_height_m is not null then 'present'
            when soundings.can_see_cirrus then 'absent'
            else 'unobservable'
        end as high_cloud,
        layers.base_height_m,
        'retrieved' as source,
        layers.top_height_m,
        coalesce(layers.layer_count, 0)::integer as layer_count,
        layers.lowest_base_height_m,
        instrument_bases.instrument_base_height_m
    from {{ ref('int_lidar_soundings') }} as soundings
    left join layers on soundings.site_code = layers.site_code and soundings.time_utc = layers.time_utc
    left join instrument_bases
        on soundings.site_code = instrument_bases.site_code and soundings.time_utc = instrument_bases.time_utc
),

both_sources as (
    select * from tabulated
    union all by name
    select * from retrieved
)

select * from both_sources
qualify row_number() over (partition by site_code, time_utc order by source = 'table' desc) = 1
order by site_code, time_utc
