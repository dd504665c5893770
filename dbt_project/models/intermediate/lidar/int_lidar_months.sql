-- One row per site and month with lidar profiles: the unit in which layers are retrieved again.
with months as (
    select
        spans.site_code,
        date_trunc('month', spans.first_time_utc)::date as month,
        min(spans.first_time_utc) as first_time_utc,
        max(spans.last_time_utc) as last_time_utc,
        {{ spans_digest() }} as rows_digest
    from {{ ref('stg_file_spans') }} as spans
    where spans.raw_table = 'lidar_signals'
    group by all
),

-- A lidar of unknown position is given the standard atmosphere.
placed as (
    select
        months.*,
        coalesce(sites.latitude, 45) as latitude,
        coalesce(sites.elevation_m, 0) as elevation_m,
        sites.high_cloud_base_m
    from months
    inner join {{ ref('sites') }} as sites on months.site_code = sites.site_code
)

select
    * exclude (rows_digest),
    md5(concat_ws(' ', rows_digest, latitude, elevation_m, high_cloud_base_m, {{ settings_digest('lidar') }}))
        as fingerprint
from placed
