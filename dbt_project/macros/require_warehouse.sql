{# Plain `dbt build` writes in place, so it must not touch a file that these models were not written for. #}
{% macro require_warehouse() %}
    {% if execute and flags.WHICH in ('build', 'run', 'seed') %}
        {% set has_format = run_query("from duckdb_tables() where schema_name = 'meta' and table_name = 'format'") %}
        {% set version = run_query('from meta.format')[0][0] if has_format | length else none %}
        {% if version is none %}
            {% do exceptions.raise_compiler_error(
                'There is no warehouse at ' ~ target.path ~ '. Set SKYHOUSE_HOME, or load files with `skyhouse run` first.'
            ) %}
        {% elif version != var('warehouse_format') %}
            {% do exceptions.raise_compiler_error(
                target.path ~ ' has format ' ~ version ~ ', and these models need format ' ~ var('warehouse_format')
                ~ '. An older one is migrated by `skyhouse run`; a newer one needs a newer Skyhouse.'
            ) %}
        {% endif %}
    {% endif %}
{% endmacro %}
