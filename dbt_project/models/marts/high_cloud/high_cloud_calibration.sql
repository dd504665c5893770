select
    site_code,
    model,
    protocol,
    sample,
    truth,
    least(floor(probability * 10), 9) / 10 as bin_start,
    count(*) as n_cases,
    avg(probability::decimal(18, 15)) as mean_probability,
    avg((true_class = 'present')::integer) as observed_share
from {{ ref('high_cloud_outcomes') }}
group by all
order by all
