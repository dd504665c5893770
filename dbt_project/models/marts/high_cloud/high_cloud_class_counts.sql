select
    site_code,
    truth,
    high_cloud,
    total_cloud_tenths::double as total_cloud_tenths,
    count(*) as n_all,
    count(*) filter (is_filtered) as n_filtered
from {{ ref('int_high_cloud_truths') }}
group by all
order by all
