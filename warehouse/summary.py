"""What a warehouse holds, in a few tables for people: the close of a run, and `skyhouse status`."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from skyhouse.warehouse.database import Connection


@dataclass(frozen=True)
class Listing:
    """A table if it has headings, else a list of sentences."""

    title: str
    rows: list[tuple[Any, ...]]
    headings: tuple[str, ...] = ()


@dataclass
class LoadResult:
    loaded: int = 0
    unchanged: int = 0
    rejections: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class RunSummary:
    load: LoadResult
    listings: list[Listing]
    outputs: list[Path]


_PLACE = "sites.site_code || if(sites.is_simulated, ' (simulated)', '')"

_TABLES = {
    "Files": """
        select
            coalesce(format, 'unknown') as "Format", status as "Status",
            format('{:,}', count(*)) as "Files", format('{:,}', sum(row_count)::bigint) as "Rows"
        from marts.source_files group by all order by all
    """,
    "Sky conditions (marts.sky_minutes)": f"""
        select
            {_PLACE} as "Station", min(time_utc)::date as "From", max(time_utc)::date as "To",
            format('{{:,}}', count(*)) as "Minutes",
            format('{{:.0f}}%', 100 * count(sky_condition) / count(*)) as "Labelled",
            format('{{:.0f}}%', 100 * avg((sky_condition = 'clear')::integer)) as "Clear",
            format('{{:.0f}}%', 100 * avg((sky_condition = 'overcast')::integer)) as "Overcast"
        from marts.sky_minutes as minutes inner join marts.sites on minutes.station_code = sites.site_code
        group by sites.site_code, sites.is_simulated order by sites.site_code
    """,
}

_SENTENCES = {
    "Worth knowing (marts.notices)": "select concat(site_code || ': ', message) from marts.notices",
    "Quality warnings (marts.quality_checks)": """
        select description || ' ' || details from marts.quality_checks where not passed order by suite, check_name
    """,
}


def describe(connection: Connection) -> list[Listing]:
    listings = []
    for title, query in (_TABLES | _SENTENCES).items():
        result = connection.sql(query)
        listings.append(Listing(title, result.fetchall(), tuple(result.columns) if title in _TABLES else ()))
    return [listing for listing in listings if listing.rows]


def describe_history(connection: Connection) -> list[Listing]:
    rejected = "select message from marts.source_files where status = 'rejected'"
    built = """
        select strftime(finished_at_utc, '%Y-%m-%d %H:%M UTC, by Skyhouse ') || skyhouse_version || ', run ' || run_id
        from meta.runs order by run_id desc limit 1
    """
    return [
        Listing("Rejected (marts.source_files)", connection.sql(rejected).fetchall()),
        Listing("Last built", connection.sql(built).fetchall()),
    ]
