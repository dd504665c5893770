{# Whether the period of one file includes that of another. #}
{% macro covers(outer, inner) -%}
    ({{ outer }}.first_time_utc <= {{ inner }}.first_time_utc and {{ outer }}.last_time_utc >= {{ inner }}.last_time_utc)
{%- endmacro %}
