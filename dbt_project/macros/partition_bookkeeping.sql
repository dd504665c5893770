{# The steps of the `partitioned` materialization. #}

{% macro partition_columns() %}{{ return(model.config.meta.partition_by | join(', ')) }}{% endmacro %}

{# Covers this model, the models that feed it, and through `run.code_digest` the macros and the Python science. #}
{% macro code_digest() %}
    {% set checksums = {} %}
    {% do collect_checksums(model.unique_id, checksums) %}
    md5(concat('{{ local_md5(checksums | dictsort | string) }}', (select any_value(value) from raw.settings where name = 'run.code_digest')))
{% endmacro %}

{% macro collect_checksums(node_id, checksums) %}
    {% if node_id in graph.nodes and node_id not in checksums %}
        {% do checksums.update({node_id: graph.nodes[node_id].checksum.checksum}) %}
        {% for parent_id in graph.nodes[node_id].depends_on.get('nodes', []) %}
            {% do collect_checksums(parent_id, checksums) %}
        {% endfor %}
    {% endif %}
{% endmacro %}

{% macro plan_partitions(starts_afresh) %}
    {% set listing = graph.nodes['model.' ~ project_name ~ '.' ~ model.config.meta.partitions].relation_name %}
    {% call statement('plan', fetch_result=true) %}
        create or replace table meta.listed_partitions as
        with listed as (
            select
                *,
                concat_ws(' ', {{ partition_columns() }}) as partition_key,
                {{ code_digest() }} as code_digest
            from (select * from {{ listing }} union all by name select true as is_wanted where false)
        )
        select
            listed.*,
            built.fingerprint is distinct from listed.fingerprint::varchar
            or built.code_digest is distinct from listed.code_digest as is_outdated,
            is_outdated and listed.is_wanted is not false as is_pending,
            built.model is not null and not is_pending as is_kept,
            is_kept and built.code_digest != listed.code_digest as is_from_other_code
        from listed
        left join meta.built_partitions as built
            on built.model = '{{ this.name }}' and built.partition_key = listed.partition_key and not {{ starts_afresh }};

        create or replace table meta.pending_partitions as
        select *, row_number() over (order by {{ partition_columns() }}) as partition_number
        from meta.listed_partitions
        where is_pending;

        select count(*) filter (is_pending), count(*) filter (is_kept), count(*) filter (is_from_other_code)
        from meta.listed_partitions
    {% endcall %}
    {% set counts = load_result('plan').data[0] | map('int') | list %}
    {{ return({'pending': counts[0], 'kept': counts[1], 'from_other_code': counts[2]}) }}
{% endmacro %}

{% macro select_partition(number) %}
    set variable partition = (select pending from meta.pending_partitions as pending where partition_number = {{ number }})
{% endmacro %}

{# Leaves a table that holds the kept partitions and has every column of `no_rows`. #}
{% macro make_room_for_partitions(table, no_rows, plan) %}
    {% if not plan.kept %}
        create or replace table {{ table }} as from {{ no_rows }}
    {% else %}
        {% set dropped %}
            select partition_key from meta.built_partitions where model = '{{ this.name }}'
            except select partition_key from meta.listed_partitions where is_kept
        {% endset %}
        {# Most runs drop nothing, and then the table need not be scanned. #}
        {% if run_query(dropped) | length %}
            delete from {{ table }} as old where not exists (
                from meta.listed_partitions as listed
                where listed.is_kept {% for column in model.config.meta.partition_by %} and listed.{{ column }} = old.{{ column }} {% endfor %}
            );
        {% endif %}
        {% if plan.from_other_code %}
            create or replace table {{ table }} as from {{ no_rows }} union all by name from {{ table }};
        {% endif %}
        select 1 where false
    {% endif %}
{% endmacro %}

{% macro record_partitions() %}
    delete from meta.built_partitions
    where model = '{{ this.name }}' and partition_key not in (select partition_key from meta.listed_partitions where is_kept);

    update meta.built_partitions as built set is_stale = listed.is_outdated
    from meta.listed_partitions as listed
    where built.model = '{{ this.name }}' and built.partition_key = listed.partition_key;

    insert into meta.built_partitions
    select '{{ this.name }}', partition_key, fingerprint, code_digest, false from meta.pending_partitions
{% endmacro %}

{# Whether a kept partition of a model predates its inputs, as in is_stale('int_sky_folds', 'station_code'). #}
{% macro is_stale(model_name) -%}
    concat_ws(' ', {{ varargs | join(', ') }}) in (
        select partition_key from {{ source('meta', 'built_partitions') }} where model = '{{ model_name }}' and is_stale
    )
{%- endmacro %}
