{#
    The rows of a raw table that count: those of current files, and for each key only those of the file that
    ranks first among the files that have the key. Adds `file_rank`.
#}
{% macro current_rows(raw_table, key=['site_code', 'time_utc']) -%}
    select delivered.*, files.file_rank
    from {{ source('raw', raw_table) }} as delivered
    inner join {{ ref('stg_files') }} as files on delivered.file_id = files.file_id
    where files.status = 'loaded'
    qualify files.file_rank = min(files.file_rank) over (partition by delivered.{{ key | join(', delivered.') }})
{%- endmacro %}

{# An aggregate over `stg_file_spans` that changes when the rows of those spans, or their order of rank, do. #}
{% macro spans_digest(spans='spans') -%}
    md5(string_agg({{ spans }}.checksum, ' ' order by {{ spans }}.file_rank, {{ spans }}.raw_table, {{ spans }}.first_time_utc, {{ spans }}.checksum))
{%- endmacro %}
