select
    site_code,
    rule,
    situation,
    count(*) as n_pairs,
    count(*) / sum(count(*)) over (partition by site_code, rule) as fraction_of_pairs,
    avg(total_cloud_tenths) as mean_total_cloud_tenths,
    count(*) filter (total_cloud_tenths <= 2) as n_up_to_2_tenths,
    count(*) filter (total_cloud_tenths <= 4) as n_up_to_4_tenths,
    count(*) filter (total_cloud_tenths >= 5) as n_from_5_tenths
from {{ ref('lidar_observer_pairs') }}
group by site_code, rule, situation
order by all
