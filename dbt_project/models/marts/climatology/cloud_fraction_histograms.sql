select
    counts.station_code,
    counts.sample,
    bins.tenth / 10 as bin_low,
    (bins.tenth + 1) / 10 as bin_high,
    sum(if(counts.tenth = bins.tenth, counts.n_minutes, 0))::bigint as n_minutes,
    sum(if(counts.tenth = bins.tenth, counts.n_minutes, 0)) / sum(counts.n_minutes) as share
from {{ ref('int_sky_counts') }} as counts
cross join range(10) as bins (tenth)
where counts.tenth is not null
group by all
order by all
