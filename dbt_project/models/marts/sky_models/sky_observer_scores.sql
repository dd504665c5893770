-- Observers are the only truth at night that owes nothing to a radiometer.
with reports as (
    select
        site_code as station_code,
        time_utc,
        {{ sky_condition('total_cloud_fraction') }} as true_class
    from {{ ref('cloud_observations') }}
    where total_cloud_fraction is not null
),

-- Both sources are scored on the same reports, at the report's minute.
paired as (
    select
        reports.station_code,
        if(minutes.solar_zenith_deg >= 90, 'night', 'day') as period,
        reports.true_class,
        unnest(['skyhouse', 'longwave_label']) as source,
        unnest([predictions.sky_condition, {{ sky_condition('minutes.cloud_fraction_lw') }}]) as predicted_class,
        1 as n_cases
    from reports
    inner join {{ ref('sky_minutes') }} as minutes
        on reports.station_code = minutes.station_code and reports.time_utc = minutes.time_utc
    inner join {{ ref('sky_predictions') }} as predictions
        on reports.station_code = predictions.station_code and reports.time_utc = predictions.time_utc
    where predictions.model = 'skyhouse' and minutes.cloud_fraction_lw is not null
)

{{ overall_scores('paired', ['station_code', 'period', 'source']) }}
order by all
