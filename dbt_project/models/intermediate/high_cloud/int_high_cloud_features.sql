-- One row per site and profile time: what the `skyhouse` and `calendar` models may learn from, and the label.
{% set trends = ['high_saturation_pct', 'tropopause_height_m', 'base_temperature_k'] %}

with profiles as (
    select
        summaries.*,
        sites.latitude,
        sites.longitude,
        cases.high_cloud,
        cases.is_filtered,
        2 * pi() * (epoch(summaries.time_utc) % 86400) / 86400 as hour_rad,
        2 * pi() * dayofyear(summaries.time_utc) / 365.25 as season_rad,
        {{ cos_solar_zenith('summaries.time_utc', 'sites.latitude', 'sites.longitude') }} as sun,
        -- The share of the mean lunar month since a new moon.
        (({{ days_since_j2000('summaries.time_utc') }} - 5.1) / 29.530589 % 1 + 1) % 1 as moon_age,
        -- The moon stands about where the sun will that share of a year later, and that share of a day earlier.
        summaries.time_utc + to_days(round(365.25 * moon_age)::integer) - to_seconds(86400 * moon_age) as moon_time_utc
    from {{ ref('high_cloud_cases') }} as cases
    inner join {{ ref('profile_summaries') }} as summaries using (site_code, time_utc, source)
    inner join {{ ref('sites') }} as sites using (site_code)
)

select
    * exclude (year, latitude, longitude, hour_rad, season_rad, sun, moon_age, moon_time_utc),
    sin(hour_rad) as hour_sine,
    cos(hour_rad) as hour_cosine,
    sin(season_rad) as season_sine,
    cos(season_rad) as season_cosine,
    sun as cos_solar_zenith,
    -- From 0 in the dark to 1 by day, half-way with the sun 9 degrees down, where observers begin to miss cirrus.
    1 / (1 + exp(-20 * (sun + 0.156))) as daylight,
    (1 - daylight) * (1 - cos(2 * pi() * moon_age)) / 2
    * greatest(0, {{ cos_solar_zenith('moon_time_utc', 'latitude', 'longitude') }}) as moonlight,
    -- Through a list, because a windowed average adds in an order that varies from run to run.
    {% for column in trends %}
        {% for hours in [3, 12, 24] %}
            {{ column }} - list_avg(list({{ column }}) over (
                partition by site_code, source order by time_utc
                range between interval {{ hours }} hours preceding and interval {{ hours // 2 + 1 }} hours preceding
            )) as change_{{ hours }}_h_{{ column }},
        {% endfor %}
    {% endfor %}
    (source = 'radiosonde')::integer as is_radiosonde
from profiles
