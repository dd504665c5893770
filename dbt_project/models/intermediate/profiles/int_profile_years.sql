-- One row per site and year with profiles. A site that has measured profiles leaves its simulated ones out.
with spans as (
    select * from {{ ref('stg_file_spans') }}
    where raw_table = 'profile_levels'
    qualify is_simulated = bool_and(is_simulated) over (partition by site_code)
)

select
    spans.site_code,
    year(spans.first_time_utc)::integer as year,
    spans.is_simulated,
    sites.elevation_m,
    sites.latitude,
    sites.high_cloud_base_m,
    concat_ws(
        ' ', {{ spans_digest() }}, spans.is_simulated, sites.elevation_m, sites.latitude, sites.high_cloud_base_m
    ) as fingerprint
from spans
inner join {{ ref('sites') }} as sites on spans.site_code = sites.site_code
group by 1, 2, 3, 4, 5, 6
