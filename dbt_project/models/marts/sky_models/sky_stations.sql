select
    sites.site_code as station_code,
    coalesce(plans.is_simulated, sites.is_simulated) as is_simulated,
    coalesce(plans.labelled_days, 0) as labelled_days,
    plans.protocol,
    case
        when plans.station_code is null then 'it never has LWD and air temperature at steps of 10 minutes or less'
        else plans.skip_reason
    end as skip_reason,
    plans.mean_temperature_k,
    plans.temperature_sd_k,
    plans.mean_emissivity,
    plans.climate_cluster,
    plans.pool_stations
from {{ ref('sites') }} as sites
left join {{ ref('int_sky_plans') }} as plans on sites.site_code = plans.station_code
where sites.has_radiation
order by sites.site_code
