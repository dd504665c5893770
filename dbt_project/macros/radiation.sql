{# The measured columns, in the order of the bits of `doubted_values`. #}
{% macro radiation_values() %}
    {{ return([
        'swd_w_m2', 'dni_w_m2', 'dif_w_m2', 'lwd_w_m2', 'swu_w_m2', 'lwu_w_m2',
        'air_temperature_c', 'relative_humidity_pct', 'pressure_hpa',
    ]) }}
{% endmacro %}

{% macro black_body_w_m2(temperature_k) -%}
    (5.67e-8 * pow({{ temperature_k }}, 4))
{%- endmacro %}

{# The one place where cloud fraction becomes a sky condition. #}
{% macro sky_condition(cloud_fraction) -%}
    case
        when {{ cloud_fraction }} < {{ setting('labels.clear_below') }} then 'clear'
        when {{ cloud_fraction }} > {{ setting('labels.overcast_above') }} then 'overcast'
        when {{ cloud_fraction }} is not null then 'cloudy'
    end
{%- endmacro %}
