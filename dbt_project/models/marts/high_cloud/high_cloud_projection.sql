with points as (
    select
        site_code,
        unnest(times_utc) as time_utc,
        unnest(coordinates) as point,
        {{ is_stale('int_high_cloud_fits', 'site_code', 'experiment') }} as is_stale
    from {{ ref('int_high_cloud_fits') }}
    where model = 'umap'
)

select
    site_code,
    time_utc,
    points.point[1] as umap_1,
    points.point[2] as umap_2,
    cases.high_cloud,
    cases.is_simulated,
    points.is_stale
from points
inner join {{ ref('high_cloud_cases') }} as cases using (site_code, time_utc)
order by site_code, time_utc
