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
        extents.first_time_utc,
        extents.last_time_utc,
        extents.row_count,
        extents.site_codes,
        positions.n_rows_nearby,
        positions.dispute,
        max(extents.last_time_utc) over (partition by ledger.format, ledger.series) as series_end_utc
    from {{ source('raw', 'source_files') }} as ledger
    left join extents on ledger.file_id = extents.file_id
    left join {{ ref('stg_file_positions') }} as positions on ledger.file_id = positions.file_id
),

versions as (
    select
        earlier.file_id,
        later.file_name,
        later.edition,
        later.arrival,
        -- Without a higher edition, only a file that covers all of the earlier one may replace it: a file that is
        -- cut short, or that holds only the latest days, must lose nothing.
        later.edition > earlier.edition or {{ covers('later', 'earlier') }} as replaces,
        {{ covers('earlier', 'later') }} as is_within
    from files as earlier
    inner join files as later on earlier.format = later.format and earlier.series = later.series
    where
        list_has_all(later.site_codes, earlier.site_codes)
        and later.is_simulated = earlier.is_simulated
        -- A file from another place replaces none, and only its own correction replaces it.
        and later.dispute is null
        and (
            earlier.dispute is null
            or later.edition > earlier.edition
            or (later.path = earlier.path and later.member = earlier.member)
        )
        and (later.edition, later.arrival) > (earlier.edition, earlier.arrival)
    union all
    -- A new setting can move the later file in time or to another site, while the one it overwrote stays as read.
    select
        earlier.file_id,
        later.file_name,
        later.edition,
        later.arrival,
        true as replaces,
        false as is_within
    from files as earlier
    inner join files as later on earlier.path = later.path and earlier.member = later.member
    inner join {{ source('raw', 'former_extents') }} as former on later.sha256 = former.sha256
    where
        later.read_with != earlier.read_with
        and later.dispute is null
        and later.site_option is not distinct from earlier.site_option
        and (later.edition, later.arrival) > (earlier.edition, earlier.arrival)
        and list_has_all(former.site_codes, earlier.site_codes)
        and {{ covers('former', 'earlier') }}
    union all
    -- A station's minutes are one record, which must not be part simulated and part measured.
    select
        stations.file_id,
        'the measured files of ' || stations.site_code as file_name,
        0 as edition,
        0 as arrival,
        true as replaces,
        false as is_within
    from {{ source('raw', 'file_spans') }} as stations
    inner join files on stations.file_id = files.file_id
    where stations.raw_table = 'radiation_minutes' and (files.is_simulated or files.dispute is null)
    qualify files.is_simulated and not bool_and(files.is_simulated) over (partition by stations.site_code)
),

replacements as (
    select
        file_id,
        arg_max(file_name, (edition, arrival)) filter (where replaces) as superseded_by,
        bool_or(is_within) and not bool_or(replaces) as has_shorter_version
    from versions
    group by file_id
)

select
    files.*,
    replacements.superseded_by,
    coalesce(replacements.has_shorter_version, false) as has_shorter_version,
    case
        when files.is_rejected then 'rejected'
        when replacements.superseded_by is not null then 'superseded'
        when files.dispute is not null then 'rejected'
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
