select * exclude (split, stratum)
from {{ ref('lidar_observer_agreement_splits') }}
where split = 'all'
order by all
