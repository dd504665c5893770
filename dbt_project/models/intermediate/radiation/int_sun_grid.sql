-- The sun in the middle of every minute around each station-year, measured or not, with a day to spare at each end.
{{ config(materialized='view') }}

with grid as (
    select
        station_code,
        year,
        latitude,
        longitude,
        unnest(range(context_start_utc - interval 1 day, context_end_utc + interval 1 day, interval 1 minute))
            as time_utc
    from {{ ref('int_station_years') }}
)

select
    station_code,
    year,
    time_utc,
    {{ cos_solar_zenith('time_utc + interval 30 second', 'latitude', 'longitude') }} as cos_zenith,
    {{ earth_sun_distance_au('time_utc') }} as earth_sun_distance_au
from grid
