{#
    A table that is recomputed only where its inputs changed. In the model's YAML:

        config:
          materialized: partitioned
          meta: {partitions: int_station_years, partition_by: [station_code, year]}

    The model must ref() the model named in `partitions`. That one has a row for each partition, with the
    `partition_by` columns, a `fingerprint` of the inputs, and optionally `is_wanted`. A partition whose fingerprint
    or code changed is recomputed if wanted, and otherwise kept and marked stale. One that is gone is deleted.

    A SQL model runs once for each partition and filters with in_partition().
    A Python model returns skyhouse.warehouse.modelling.stream_partitions().
#}
{% materialization partitioned, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% set table = this.incorporate(type='table') %}
    {% set existing = load_cached_relation(this) %}
    {% if existing is not none and existing.is_view %}
        {% do adapter.drop_relation(existing) %}
    {% endif %}

    {% set plan = plan_partitions(starts_afresh=existing is none or existing.is_view or should_full_refresh()) %}

    {% if model.language == 'python' %}
        {# dbt-duckdb calls materialize() on a cursor of its own, so the transaction is opened there. #}
        {% do adapter.commit() %}
        {% call statement('main', language='python', auto_begin=false) -%}
{{ compiled_code }}

def materialize(rows, connection):
    connection.register("new_rows", rows)
    connection.register("no_rows", rows.schema.empty_table())
    connection.begin()
    connection.execute({{ make_room_for_partitions(table, 'no_rows', plan) | string | tojson }})
    connection.execute({{ ('insert into ' ~ table ~ ' by name select * from new_rows') | tojson }})
    connection.execute({{ record_partitions() | string | tojson }})
    connection.commit()
        {%- endcall %}
    {% else %}
        {% do run_query(select_partition(0)) %}
        {% if config.get('contract').enforced %}
            {% do get_assert_columns_equivalent(compiled_code) %}
        {% endif %}
        {% call statement('make_room') %}
            {{ make_room_for_partitions(table, '(from (' ~ compiled_code ~ '\n) limit 0)', plan) }}
        {% endcall %}
        {% for number in range(1, plan.pending + 1) %}
            {% call statement('insert_partition') %}
                {{ select_partition(number) }};
                insert into {{ table }} by name ({{ compiled_code }}
                )
            {% endcall %}
        {% endfor %}
        {% call statement('main') %}{{ record_partitions() }}{% endcall %}
    {% endif %}

    {% call statement('tidy') %}drop table meta.pending_partitions; drop table meta.listed_partitions{% endcall %}
    {% do persist_docs(table, model) %}
    {% do adapter.commit() %}
    {{ return({'relations': [table]}) }}
{% endmaterialization %}


{# True for rows whose named columns equal those of the partition being built. #}
{% macro in_partition() -%}
    ({% for column in varargs %}{{ column }} = {{ partition_value(column.split('.')[-1]) }}{{ ' and ' if not loop.last }}{% endfor %})
{%- endmacro %}

{# Any column of the row that lists the partition being built. #}
{% macro partition_value(column) -%}
    struct_extract(getvariable('partition'), '{{ column }}')
{%- endmacro %}
