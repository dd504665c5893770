select
    site_code,
    model,
    protocol,
    sample,
    truth,
    fold,
    true_class,
    predicted_class,
    count(*) as n_cases
from {{ ref('high_cloud_outcomes') }}
group by all
order by all
