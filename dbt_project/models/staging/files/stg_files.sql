-- One row per file in the ledger, with its status and its rank where files overlap (1 wins).
{{ config(materialized='table') }}

with extents as (
    select
        file_id,
        min(first_time_utc) as first_time_utc,
        max(last_time_utc) as last_time_utc,
        sum(row_count)::bigint as row_count,
        list_sort(list(distinct site_code)) as site_codes
    from {{ source('raw', 'file_spans') }}
    group by file_id
),

files as (
    select
        ledger.*,
        extents.* exclude (file_id),
        max(extents.last_time_utc) over (partition by ledger.format, ledger.series) as series_end_utc
    from {{ source('raw', 'source_files') }} as ledger
    left join extents on ledger.file_id = extents.file_id
),

-- Without a stated edition, only a file that covers all of the earlier one may replace it: nothing is lost by accident.
replacements as (
    select
        earlier.file_id,
        arg_max(later.file_name, (later.edition, later.arrival)) as superseded_by
    from files as earlier
    inner join files as later on earlier.format = later.format and earlier.series = later.series
    where
        list_has_all(later.site_codes, earlier.site_codes)
        and (
            later.edition > earlier.edition
            or (
                later.edition = earlier.edition
                and later.arrival > earlier.arrival
                and later.first_time_utc <= earlier.first_time_utc
                and later.last_time_utc >= earlier.last_time_utc
            )
        )
    group by earlier.file_id
)

select
    files.* exclude (series_end_utc),
    replacements.superseded_by,
    case
        when files.is_rejected then 'rejected'
        when replacements.superseded_by is not null then 'superseded'
        else 'loaded'
    end as status,
    row_number() over (
        order by
            files.precedence desc,
            files.format asc,
            files.series_end_utc desc,
            files.series desc,
            files.edition desc,
            files.arrival desc
    ) as file_rank
from files
left join replacements on files.file_id = replacements.file_id
