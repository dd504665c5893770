-- One row per current file of radiation minutes.
{{ config(materialized='table') }}

with spans as (
    select
        *,
        date_trunc('month', first_time_utc) as month_start
    from {{ ref('stg_file_spans') }}
    where raw_table = 'radiation_minutes'
)

select
    spans.file_id,
    spans.file_rank,
    count(others.file_id) > 0 as overlaps_another
from spans
left join spans as others
    on
        spans.site_code = others.site_code
        and spans.month_start = others.month_start
        and spans.file_id != others.file_id
        and spans.first_time_utc <= others.last_time_utc
        and spans.last_time_utc >= others.first_time_utc
group by spans.file_id, spans.file_rank
