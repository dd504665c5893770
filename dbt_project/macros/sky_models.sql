{# The columns that name one evaluation of a sky classifier. #}
{% macro sky_fit_key() %}
    {{ return(['model', 'protocol', 'normalization', 'train_station', 'test_station', 'fold']) }}
{% endmacro %}

{# The rows of int_sky_fits, with those columns. #}
{% macro sky_fits() -%}
    (
        select
            *,
            if(experiment = 'pooled', 'pooled', train_stations[1]) as train_station,
            station_code as test_station,
            {{ is_stale('int_sky_fits', 'station_code', 'experiment') }} as is_stale
        from {{ ref('int_sky_fits') }}
    )
{%- endmacro %}
