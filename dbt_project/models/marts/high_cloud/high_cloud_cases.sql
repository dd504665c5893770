with profiles as (
    select * from {{ ref('profile_summaries') }}
    where source != 'era5_distant'
    qualify row_number() over (
        partition by site_code, time_utc
        order by
            mean_relative_humidity_pct is null,
            high_saturation_pct is null,
            list_position(['era5', 'study_table', 'radiosonde'], source)
    ) = 1
)

select
    profiles.site_code,
    profiles.time_utc,
    profiles.source,
    reports.seen_at_utc as report_time_utc,
    reports.high_cloud,
    reports.total_cloud_tenths::double as total_cloud_tenths,
    coalesce(reports.is_filtered, false) as is_filtered,
    profiles.mean_temperature_k,
    profiles.mean_pressure_hpa,
    profiles.mean_relative_humidity_pct,
    profiles.mean_absolute_humidity_g_m3,
    profiles.mean_wind_speed_m_s,
    profiles.is_simulated
from profiles
left join {{ ref('int_high_cloud_truths') }} as reports
    on profiles.site_code = reports.site_code and profiles.time_utc = reports.time_utc and reports.truth = 'observer'
order by profiles.site_code, profiles.time_utc
