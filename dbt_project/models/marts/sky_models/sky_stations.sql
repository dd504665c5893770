select
    sites.site_code as station_code,
    sites.is_simulated,
    coalesce(plans.labelled_days, 0) as labelled_days,
    plans.protocol,
    if(plans.station_code is null, 'no minute has both LWD and air temperature', plans.skip_reason) as skip_reason,
    plans.mean_temperature_k,
    plans.temperature_sd_k,
    plans.mean_emissivity,
    plans.climate_cluster,
    plans.pool_stations
from {{ ref('sites') }} as sites
left join {{ ref('int_sky_plans') }} as plans on sites.site_code = plans.station_code
where sites.has_radiation
order by sites.site_code
