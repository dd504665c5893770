-- What a user must know about a site whose lidar profiles gave less than expected.
with retrieved as (
    select
        site_code,
        count(*) as soundings,
        count_if(high_cloud != 'unobservable') as observable
    from {{ ref('lidar_observations') }}
    where source = 'retrieved'
    group by site_code
)

select
    sites.site_code,
    'lidar' as topic,
    case
        when retrieved.soundings is null
            then 'No channel is at a known laser wavelength, or at the one set; check wavelength_nm in [lidar].'
        else
            'High cloud is unobservable in every sounding: the beam is blocked, too weak or too short. '
            || 'For a weak one, raise sounding_minutes in [lidar].'
    end as message
from {{ ref('sites') }} as sites
left join retrieved on sites.site_code = retrieved.site_code
where
    sites.site_code in (select months.site_code from {{ ref('int_lidar_months') }} as months)
    and coalesce(retrieved.observable, 0) = 0
