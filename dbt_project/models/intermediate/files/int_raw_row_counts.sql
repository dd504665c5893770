-- One row per file and raw table: the rows that the ledger says were loaded, and the rows that are there.
{{ config(materialized='view') }}

{% set raw_tables = [] %}
{% if execute and load_relation(source('raw', 'file_spans')) %}
    {% do raw_tables.extend(run_query(
        "select distinct raw_table from raw.file_spans order by raw_table"
    ).columns[0].values()) %}
{% endif %}

with counted as (
    select
        file_id,
        raw_table,
        row_count as rows_loaded,
        0 as rows_held
    from {{ source('raw', 'file_spans') }}
    {% for raw_table in raw_tables %}
        union all
        select
            file_id,
            '{{ raw_table }}' as raw_table,
            0 as rows_loaded,
            count(*) as rows_held
        from raw.{{ raw_table }}
        group by file_id
    {% endfor %}
)

select
    file_id,
    raw_table,
    sum(rows_loaded)::bigint as rows_loaded,
    sum(rows_held)::bigint as rows_held
from counted
group by file_id, raw_table
