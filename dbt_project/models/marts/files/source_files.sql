select
    file_name,
    sha256,
    format,
    status,
    coalesce(row_count, 0) as row_count,
    coalesce('Replaced by ' || superseded_by || '.', file_name || ': ' || dispute, message) as message,
    site_codes,
    first_time_utc,
    last_time_utc,
    edition,
    is_simulated,
    credit,
    path
from {{ ref('stg_files') }}
order by file_name, sha256
