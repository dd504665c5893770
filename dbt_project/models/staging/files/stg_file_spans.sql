-- One row per current file, raw table, site and month.
select
    spans.*,
    files.file_rank,
    files.is_simulated
from {{ source('raw', 'file_spans') }} as spans
inner join {{ ref('stg_files') }} as files on spans.file_id = files.file_id
where files.status = 'loaded'
