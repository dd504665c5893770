{#
    The sun, from the Astronomical Almanac's low-precision formulas (Michalsky 1988, doi:10.1016/0038-092X(88)90045-X).
    Geometric, without refraction; good to about 0.01 degrees from 1950 to 2050.
#}

{% macro days_since_j2000(time_utc) -%}
    (epoch({{ time_utc }}) / 86400 - 10957.5::double)
{%- endmacro %}

{% macro solar_mean_anomaly_rad(time_utc) -%}
    radians(357.529 + 0.98560028 * {{ days_since_j2000(time_utc) }})
{%- endmacro %}

{% macro earth_sun_distance_au(time_utc) -%}
    {%- set anomaly = solar_mean_anomaly_rad(time_utc) -%}
    (1.00014 - 0.01671 * cos({{ anomaly }}) - 0.00014 * cos(2 * {{ anomaly }}))
{%- endmacro %}

{% macro cos_solar_zenith(time_utc, latitude, longitude) -%}
    {%- set days = days_since_j2000(time_utc) -%}
    {%- set anomaly = solar_mean_anomaly_rad(time_utc) -%}
    {%- set ecliptic_longitude -%}
        radians(280.459 + 0.98564736 * {{ days }} + 1.915 * sin({{ anomaly }}) + 0.020 * sin(2 * {{ anomaly }}))
    {%- endset -%}
    {%- set obliquity = 'radians(23.439 - 0.00000036 * ' ~ days ~ ')' -%}
    {%- set sidereal_angle = 'radians(280.46061837 + 360.98564736629 * ' ~ days ~ ' + ' ~ longitude ~ ')' -%}
    (
        sin(radians({{ latitude }})) * sin({{ obliquity }}) * sin({{ ecliptic_longitude }})
        + cos(radians({{ latitude }})) * (
            cos({{ sidereal_angle }}) * cos({{ ecliptic_longitude }})
            + sin({{ sidereal_angle }}) * cos({{ obliquity }}) * sin({{ ecliptic_longitude }})
        )
    )
{%- endmacro %}

{# Rounding can push a cosine just past 1. #}
{% macro zenith_deg(cos_zenith) -%}
    degrees(acos({{ cos_zenith }} * (1 - 1e-15::double)))
{%- endmacro %}
