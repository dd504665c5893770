{# One stored setting, as in setting('labels.clear_below') or setting('run.study', 'boolean'). #}
{% macro setting(name, type='double') -%}
    (select (any_value(value) ->> '$')::{{ type }} from {{ source('raw', 'settings') }} where name = '{{ name }}')
{%- endmacro %}

{# A digest of whole tables of settings, for a partition's fingerprint. #}
{% macro settings_digest() -%}
    (
        select md5(coalesce(string_agg(name || value, '' order by name), ''))
        from {{ source('raw', 'settings') }}
        where split_part(name, '.', 1) in ('{{ varargs | join("', '") }}')
    )
{%- endmacro %}
