{# The great-circle distance between two rows that have a latitude and a longitude. #}
{% macro distance_km(a, b) -%}
    6371 * acos(greatest(-1, least(1,
        sin(radians({{ a }}.latitude)) * sin(radians({{ b }}.latitude))
        + cos(radians({{ a }}.latitude)) * cos(radians({{ b }}.latitude)) * cos(radians({{ a }}.longitude - {{ b }}.longitude))
    )))
{%- endmacro %}
