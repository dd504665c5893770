-- One row per radiation file that states a position, and whether that is another place than its station's.
-- The settings place a station, else most of its rows do. The order of loading has no say.
{{ config(materialized='table') }}

{# Headers round positions and instruments get moved, but never this far. #}
{% set another_place_km = 50 %}

with radiation_files as (
    select
        file_id,
        min(first_time_utc) as first_time_utc,
        sum(row_count) as row_count
    from {{ source('raw', 'file_spans') }}
    where raw_table = 'radiation_minutes'
    group by file_id
),

stated as (
    select
        positions.*,
        ledger.path || if(ledger.member = '', '', ' (' || ledger.member || ')') as stated_by,
        ledger.is_simulated,
        ledger.edition,
        radiation_files.first_time_utc,
        radiation_files.row_count,
        ledger.arrival < max(ledger.arrival) over (partition by ledger.path, ledger.member, ledger.series)
            as is_overwritten
    from {{ source('raw', 'file_positions') }} as positions
    inner join radiation_files on positions.file_id = radiation_files.file_id
    inner join {{ source('raw', 'source_files') }} as ledger on positions.file_id = ledger.file_id
    -- These formats only borrow their station's position.
    where ledger.format not in ('noaa_qcrad', 'station_csv')
),

votes as (
    select
        station_code,
        latitude,
        longitude,
        is_simulated,
        sum(row_count) as row_count
    from stated
    where not is_overwritten
    group by all
),

supported as (
    select
        stated.*,
        (
            select sum(votes.row_count) from votes
            where
                votes.station_code = stated.station_code
                and votes.is_simulated = stated.is_simulated
                and {{ distance_km('votes', 'stated') }} <= {{ another_place_km }}
        ) as n_rows_nearby
    from stated
),

candidates as (
    select * from supported
    where not is_overwritten
    union all by name
    select
        site_code as station_code,
        latitude,
        longitude,
        'the settings' as stated_by,
        is_in_settings
    from {{ source('raw', 'sites') }}
    where is_in_settings
),

stations as (
    select * from candidates
    qualify row_number() over (
        partition by station_code
        order by
            is_in_settings desc, is_simulated asc, n_rows_nearby desc, first_time_utc asc, edition desc,
            latitude asc, longitude asc, stated_by asc
    ) = 1
)

select
    supported.file_id,
    supported.n_rows_nearby,
    {{ distance_km('supported', 'stations') }} as distance_km,
    case
        when distance_km > {{ another_place_km }}
            then format(
                'its position, latitude {0:g}, longitude {1:g}, is {2:.0f} km from station {3} at latitude {4:g}, '
                || 'longitude {5:g}, as stated by {6}, so its rows are kept but not used. Give the file another '
                || 'station code or correct its position; if the station is where this file says, set that in '
                || '[sites.{3}] in skyhouse.toml.',
                supported.latitude, supported.longitude, distance_km, stations.station_code,
                stations.latitude, stations.longitude, stations.stated_by
            )
    end as dispute
from supported
inner join stations on supported.station_code = stations.station_code
