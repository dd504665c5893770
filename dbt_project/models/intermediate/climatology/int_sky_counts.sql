-- Minutes per station, year, sample, tenth of cloud fraction and sky condition. Unlabelled minutes have no tenth.
-- depends_on: {{ ref('int_climate_years') }}
{{ config(
    materialized='partitioned', meta={'partitions': 'int_climate_years', 'partition_by': ['station_code', 'year']}
) }}

with distinct_skies as (
    select
        station_code,
        year,
        cloud_fraction,
        cloud_fraction_sw,
        cloud_fraction_lw,
        -- The bipolar study's limit of daylight.
        if(solar_zenith_deg < 80, cloud_fraction_lw, null) as cloud_fraction_lw_daylight,
        label_source = 'lw' and humidity_source = 'fallback' as is_labelled_without_humidity,
        sum(step_minutes) as n_minutes
    from {{ ref('sky_minutes') }}
    where {{ in_partition('station_code', 'year') }}
    group by all
),

sampled as (
    select
        *,
        unnest(['combined', 'sw', 'lw', 'lw_daylight']) as sample,
        unnest([cloud_fraction, cloud_fraction_sw, cloud_fraction_lw, cloud_fraction_lw_daylight]) as fraction
    from distinct_skies
)

select
    station_code,
    year,
    sample,
    -- A full sky belongs to the last tenth.
    if(fraction = 1, 9, floor(round(fraction * 10, 4)))::tinyint as tenth,
    {{ sky_condition('fraction') }} as sky_condition,
    is_labelled_without_humidity,
    sum(n_minutes)::bigint as n_minutes
from sampled
group by all
