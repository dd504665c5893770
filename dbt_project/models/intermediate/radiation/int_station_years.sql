-- One row per station and calendar year: the unit in which minutes are recomputed.
-- A year is fitted with `context_days` of its neighbours, so a new month never changes a year further away.
with spans as (
    select * from {{ ref('stg_file_spans') }}
    where raw_table = 'radiation_minutes'
),

years as (
    select distinct
        site_code as station_code,
        year(first_time_utc)::smallint as year,
        date_trunc('year', first_time_utc)::timestamp as start_utc,
        start_utc + interval 1 year as end_utc,
        to_days({{ setting('radflux.context_days', 'integer') }}) as context
    from spans
),

with_context as (
    select
        years.station_code,
        years.year,
        years.start_utc,
        years.end_utc,
        greatest(years.start_utc - years.context, date_trunc('day', min(spans.first_time_utc))) as context_start_utc,
        least(years.end_utc + years.context, date_trunc('day', max(spans.last_time_utc)) + interval 1 day)
            as context_end_utc,
        {{ spans_digest() }} as rows_digest
    from years
    inner join spans
        on
            years.station_code = spans.site_code
            and spans.last_time_utc >= years.start_utc - years.context
            and spans.first_time_utc < years.end_utc + years.context
    group by years.station_code, years.year, years.start_utc, years.end_utc, years.context
)

select
    with_context.*,
    sites.latitude,
    sites.longitude,
    md5(
        concat_ws(
            ' ',
            with_context.rows_digest,
            sites.latitude,
            sites.longitude,
            sites.elevation_m,
            {{ settings_digest('radflux') }}
        )
    ) as fingerprint
from with_context
inner join {{ ref('sites') }} as sites on with_context.station_code = sites.site_code
