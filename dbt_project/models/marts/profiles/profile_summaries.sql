-- depends_on: {{ ref('int_profile_years') }}
with levels as (
    select
        *,
        {{ partition_value('high_cloud_base_m') }} as high_cloud_base_m,
        coalesce(relative_humidity_ice_pct, relative_humidity_pct) as saturation_pct,
        {% for steps in range(1, 5) %}
            (temperature_k - lead(temperature_k, {{ steps }}) over upwards) / {{ steps / 2 }}
                as lapse_rate_{{ steps * 500 }}_k_km,
        {% endfor %}
        2 * sqrt(
            pow(lead(eastward_wind_m_s) over upwards - eastward_wind_m_s, 2)
            + pow(lead(northward_wind_m_s) over upwards - northward_wind_m_s, 2)
        ) as shear_m_s_km,
        -- By the thermal wind relation, a wind that turns with height carries in warmer or colder air.
        2 * sign({{ partition_value('latitude') }}) * (
            northward_wind_m_s * lead(eastward_wind_m_s) over upwards
            - eastward_wind_m_s * lead(northward_wind_m_s) over upwards
        ) as veering_m2_s2_km
    from {{ ref('atmosphere_profiles') }}
    where {{ in_partition('site_code', 'year') }}
    window upwards as (partition by site_code, time_utc, source order by height_m)
),

-- The WMO's tropopause: the lapse rate falls to 2 K/km, and on average stays there for the next 2 km.
layered as (
    select
        *,
        min(height_m) filter (
            pressure_hpa <= 500 and lapse_rate_500_k_km is not null
            and greatest(lapse_rate_500_k_km, lapse_rate_1000_k_km, lapse_rate_1500_k_km, lapse_rate_2000_k_km) <= 2
        ) over (partition by site_code, time_utc, source) as tropopause_m,
        height_m between 6000 and 12000 as is_study_layer,
        height_m between high_cloud_base_m and greatest(coalesce(tropopause_m, 14000), high_cloud_base_m) as is_high
    from levels
)

select
    site_code,
    time_utc,
    source,
    year,
    bool_or(is_simulated) as is_simulated,
    max(height_m) filter (relative_humidity_pct is not null) as humidity_top_m,
    {% for column in
        ['temperature_k', 'pressure_hpa', 'relative_humidity_pct', 'absolute_humidity_g_m3', 'wind_speed_m_s'] %}
        -- A mean over part of the layer would not be comparable.
        case
            when
                count({{ column }}) filter (is_study_layer) = count(*) filter (is_study_layer)
                and min(height_m) <= 6000 and max(height_m) >= 12000
                then avg({{ column }} order by height_m) filter (is_study_layer)
        end as mean_{{ column }},
    {% endfor %}
    {% for bottom_km in range(0, 14, 2) %}
        avg(saturation_pct order by height_m)
        filter (height_m > {{ bottom_km * 1000 }} and height_m <= {{ bottom_km * 1000 + 2000 }})
            as saturation_{{ bottom_km }}_{{ bottom_km + 2 }}_km_pct,
    {% endfor %}
    avg(saturation_pct order by height_m) filter (is_high) as high_saturation_pct,
    max(saturation_pct) filter (is_high) as peak_saturation_pct,
    {% for threshold_pct in [70, 90, 100] %}
        (500 * sum((saturation_pct >= {{ threshold_pct }})::integer) filter (is_high))::integer
            as depth_above_{{ threshold_pct }}_pct_m,
    {% endfor %}
    any_value(tropopause_m) as tropopause_height_m,
    min(temperature_k) filter (height_m = tropopause_m) as tropopause_temperature_k,
    arg_min(temperature_k, height_m) filter (is_high) as base_temperature_k,
    avg(lapse_rate_500_k_km order by height_m) filter (is_high) as lapse_rate_k_km,
    avg(shear_m_s_km order by height_m) filter (is_high) as shear_m_s_km,
    avg(eastward_wind_m_s order by height_m) filter (is_high) as eastward_wind_m_s,
    avg(northward_wind_m_s order by height_m) filter (is_high) as northward_wind_m_s,
    avg(veering_m2_s2_km order by height_m) filter (is_high) as veering_m2_s2_km
from layered
group by site_code, time_utc, source, year
