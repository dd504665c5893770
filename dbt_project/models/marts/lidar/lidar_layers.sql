with layers as (
    select
        site_code,
        time_utc,
        generate_subscripts(layers, 1)::integer as layer_number,
        unnest(layers, recursive := true)  -- noqa: AL03
    from {{ ref('int_lidar_soundings') }}
)

select
    layers.*,
    layers.base_height_m >= sites.high_cloud_base_m as is_high,
    case
        when layers.m44 is not null
            then
                layers.scattering_ratio >= {{ setting('lidar.specular_min_scattering_ratio') }}
                and layers.optical_depth <= {{ setting('lidar.specular_max_optical_depth') }}
                and layers.m44 <= {{ setting('lidar.specular_max_m44') }}
    end as is_specular
from layers
inner join {{ ref('sites') }} as sites on layers.site_code = sites.site_code
order by layers.site_code, layers.time_utc, layers.layer_number
