-- One row per station and day: its shortwave labels, its climate, and a digest of all that the classifiers read.
with days as (
    select
        station_code,
        time_utc::date as day_utc,
        {% for class in ['clear', 'cloudy', 'overcast'] %}
            sum(
                if(has_shortwave_label and air_temperature_k > 0 and label = {{ loop.index0 }}, step_minutes, 0)
            )::integer as {{ class }}_minutes,
        {% endfor %}
        round(favg(air_temperature_k), 3) as mean_temperature_k,
        round(favg(lwd_w_m2) filter (air_temperature_k > 0), 3) / {{ black_body_w_m2('mean_temperature_k') }}
            as mean_emissivity,
        -- Not bit_xor, under which an even number of like changes to the last column cancel.
        sum(
            hash(
                time_utc, lwd_w_m2, lwu_w_m2, air_temperature_k, relative_humidity_pct, pressure_hpa,
                solar_zenith_deg, label, has_shortwave_label
            )
        ) as digest
    from {{ ref('int_sky_inputs') }}
    group by station_code, day_utc
    having count(air_temperature_k) > 0
),

origins as (
    select
        site_code,
        bool_or(is_simulated) as is_simulated,
        count(distinct is_simulated) > 1 as is_partly_simulated
    from {{ ref('stg_file_spans') }}
    where raw_table = 'radiation_minutes'
    group by site_code
)

select
    days.*,
    origins.is_simulated,
    origins.is_partly_simulated
from days
inner join origins on days.station_code = origins.site_code
