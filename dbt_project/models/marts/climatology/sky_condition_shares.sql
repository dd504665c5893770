select
    counts.station_code,
    counts.sample,
    labels.label as sky_condition,
    sum(if(counts.sky_condition = labels.label, counts.n_minutes, 0))::bigint as n_minutes,
    sum(if(counts.sky_condition = labels.label, counts.n_minutes, 0)) / sum(counts.n_minutes) as share
from {{ ref('int_sky_counts') }} as counts
cross join unnest(['clear', 'cloudy', 'overcast']) as labels (label)
where counts.sky_condition is not null
group by all
order by all
