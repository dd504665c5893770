with with_data as (
    select
        site_code,
        bool_or(is_simulated) as is_simulated,
        bool_or(raw_table = 'radiation_minutes') as has_radiation,
        min(first_time_utc) as first_time_utc,
        max(last_time_utc) as last_time_utc
    from {{ ref('stg_file_spans') }}
    group by site_code
),

-- Of the files that agree with most rows the earliest, so that a new month does not move the sun of earlier years.
stated as (
    select
        positions.station_code as site_code,
        positions.station_name as name,
        positions.latitude,
        positions.longitude,
        positions.elevation_m,
        2 as preference,
        files.n_rows_nearby,
        files.first_time_utc,
        files.file_rank
    from {{ source('raw', 'file_positions') }} as positions
    inner join {{ ref('stg_files') }} as files on positions.file_id = files.file_id
    where files.status = 'loaded'
),

candidates as (
    select * from stated
    union all by name
    select
        * exclude (is_in_settings),
        if(is_in_settings, 1, 3) as preference
    from {{ source('raw', 'sites') }}
),

placed as (
    select
        site_code,
        {% for column in ['name', 'latitude', 'longitude', 'elevation_m'] %}
            any_value({{ column }} order by preference asc, n_rows_nearby desc, first_time_utc asc, file_rank asc)
                as {{ column }},
        {% endfor %}
        any_value(high_cloud_base_m) as high_cloud_base_m
    from candidates
    group by site_code
)

select
    with_data.site_code,
    coalesce(placed.name, with_data.site_code) as name,
    placed.latitude,
    placed.longitude,
    placed.elevation_m,
    coalesce(placed.high_cloud_base_m, {{ setting('site_defaults.high_cloud_base_m') }}) as high_cloud_base_m,
    with_data.has_radiation,
    with_data.is_simulated,
    with_data.first_time_utc,
    with_data.last_time_utc
from with_data
left join placed on with_data.site_code = placed.site_code
order by with_data.site_code
