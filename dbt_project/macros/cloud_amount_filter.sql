{# The high-cloud study's filter: nearly clear skies and clearly cloudy ones. An unknown amount does not pass. #}
{% macro passes_amount_filter(tenths, clear_max_tenths, cloudy_min_tenths) -%}
    coalesce({{ tenths }} <= {{ clear_max_tenths }} or {{ tenths }} >= {{ cloudy_min_tenths }}, false)
{%- endmacro %}
