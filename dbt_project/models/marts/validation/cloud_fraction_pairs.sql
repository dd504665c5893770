-- depends_on: {{ ref('int_validated_years') }}
{% set in_year %}
    time_utc >= {{ partition_value('start_utc') }} and time_utc < {{ partition_value('end_utc') }}
{% endset %}

with readings as (
    select
        'observer' as truth,
        time_utc as reading_utc,
        total_cloud_fraction as true_fraction,
        true as is_whole_sky
    from {{ ref('cloud_observations') }}
    where site_code = {{ partition_value('station_code') }} and {{ in_year }}
    union all
    select
        'ceilometer' as truth,
        time_utc as reading_utc,
        coalesce(cloud_amount_pct / 100, is_cloud_detected::integer) as true_fraction,
        cloud_amount_pct is not null as is_whole_sky
    from {{ ref('stg_ceilometer_minutes') }}
    where {{ in_partition('station_code') }} and {{ in_year }}
),

minutes as (
    select
        station_code,
        year,
        time_utc as start_utc,
        time_utc + to_minutes(step_minutes) as end_utc,
        solar_zenith_deg,
        cloud_fraction as combined,
        cloud_fraction_sw as sw,
        cloud_fraction_lw as lw,
        cloud_fraction_apcada as apcada,
        cloud_fraction_van_den_broeke as van_den_broeke
    from {{ ref('sky_minutes') }}
    where {{ in_partition('station_code', 'year') }}
),

collocated as (
    select
        readings.*,
        if(readings.truth = 'ceilometer', date_trunc('hour', readings.reading_utc), readings.reading_utc) as pair_utc,
        minutes.*
    from readings
    asof inner join minutes on readings.reading_utc >= minutes.start_utc
    where readings.true_fraction is not null
),

by_method as (
    unpivot collocated on combined, sw, lw, apcada, van_den_broeke into name method value estimated_fraction
)

-- A ceilometer sees one point of the sky, so it takes time to gauge the cover: both sides are averaged by the hour.
select
    station_code,
    pair_utc as time_utc,
    truth,
    method,
    avg(true_fraction::decimal(9, 6)) as true_fraction,
    avg(estimated_fraction::decimal(9, 6)) as estimated_fraction,
    median(solar_zenith_deg) as solar_zenith_deg,
    year
from by_method
where reading_utc < end_utc
group by all
having bool_and(is_whole_sky) or max(reading_utc) - min(reading_utc) >= interval 30 minute
