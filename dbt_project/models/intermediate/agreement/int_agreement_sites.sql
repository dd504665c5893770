-- One row per site with both lidar and observers: the unit in which the resampling is done again.
with sites_with_both as (
    select site_code from {{ ref('lidar_observations') }}
    intersect
    select site_code from {{ ref('cloud_observations') }}
)

select
    sites_with_both.site_code,
    concat_ws(' ', sum(hash(pairs)), {{ settings_digest('observers') }}) as fingerprint  -- noqa: RF02
from sites_with_both
left join {{ ref('lidar_observer_pairs') }} as pairs on sites_with_both.site_code = pairs.site_code
group by sites_with_both.site_code
