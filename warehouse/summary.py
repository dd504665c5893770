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
    old_disputes: set[str | None] = field(default_factory=set)
    """Checksums of files from another place than their station, which this run need not mention again."""


@dataclass(frozen=True)
class RunSummary:
    load: LoadResult
    listings: list[Listing]
    outputs: list[Path]


# SQL for the day on which a row of `marts.sites` begins. A NOAA day opens with the last minute of the day before.
FIRST_DAY = "least(first_time_utc + interval 1 minute, last_time_utc)::date"
_PLACE = "sites.site_code || if(sites.is_simulated, ' (simulated)', '')"

_TABLES = {
    "Files": """
        select
            coalesce(format, 'unknown') as "Format", status as "Status",
            format('{:,}', count(*)) as "Files", format('{:,}', sum(row_count)::bigint) as "Rows"
        from marts.source_files group by all order by all
    """,
    "Sky conditions (marts.sky_minutes)": f"""
        with days as (
            select station_code, min(start_utc)::date as first_day, max(start_utc)::date as last_day
            from marts.climate_means inner join marts.sites on station_code = site_code
            where period = 'day' and quantity = 'cloud_fraction' and start_utc >= {FIRST_DAY} group by all
        ),
        counts as (select station_code, sum(n_minutes)::bigint as n_rows from marts.monthly_quality group by all),
        shares as (
            select station_code, map(list(sky_condition), list(100 * share)) as pct
            from marts.sky_condition_shares where sample = 'combined' group by all
        )
        select
            {_PLACE} as "Station", first_day as "From", last_day as "To", format('{{:,}}', n_rows) as "Minutes",
            format('{{:.0f}}%', labelled_pct) as "Labelled",
            format('{{:.0f}}%', pct['clear']) as "Clear", format('{{:.0f}}%', pct['overcast']) as "Overcast"
        from marts.label_availability inner join marts.sites on station_code = site_code
        left join days using (station_code) left join counts using (station_code) left join shares using (station_code)
        order by site_code
    """,
    "Sky classifiers (marts.sky_model_scores)": f"""
        select
            {_PLACE} as "Station", model || if(bool_or(is_stale), ' (stale)', '') as "Model", protocol as "Protocol",
            format('{{:.2f}}', avg(balanced_accuracy)) as "Balanced accuracy"
        from marts.sky_model_scores as scores inner join marts.sites on scores.test_station = sites.site_code
        where protocol in ('leave_one_year_out', 'held_out_months', 'held_out_days')
        group by sites.site_code, sites.is_simulated, model, protocol order by all
    """,
    "High-cloud data (marts.cloud_observations, lidar_observations, atmosphere_profiles)": f"""
        with records as (
            select site_code, 'reports' as kind from marts.cloud_observations
            union all select site_code, 'soundings' from marts.lidar_observations
            union all select site_code, 'profiles' from marts.profile_summaries
        )
        select
            {_PLACE} as "Site",
            format('{{:,}}', count_if(kind = 'reports')::bigint) as "Observer reports",
            format('{{:,}}', count_if(kind = 'soundings')::bigint) as "Lidar soundings",
            format('{{:,}}', count_if(kind = 'profiles')::bigint) as "Profiles"
        from records inner join marts.sites using (site_code)
        group by sites.site_code, sites.is_simulated order by all
    """,
    "Lidar against observers (marts.lidar_observer_agreement)": f"""
        select
            {_PLACE} as "Site", rule as "Rule", "sample" as "Sample", format('{{:,}}', n_pairs) as "Pairs",
            format('{{:.2f}}', odds_ratio) as "Odds ratio"
        from marts.lidar_observer_agreement inner join marts.sites using (site_code) order by all
    """,
    "High-cloud classifiers against observers (marts.high_cloud_score_summaries)": f"""
        select
            {_PLACE} as "Site", model || if(is_stale, ' (stale)', '') as "Model", "sample" as "Sample",
            format('{{:.2f}}', roc_auc) as "ROC AUC"
        from marts.high_cloud_score_summaries inner join marts.sites using (site_code)
        where protocol = 'blocked' and truth = 'observer' order by all
    """,
}

_SENTENCES = {
    "Worth knowing (marts.notices)": "select concat(site_code || ': ', message) from marts.notices",
    "Corrected by a shorter file": """
        select format(
            '{}: the earlier version still fills the times that the new one lacks. If those were cut on purpose, '
            || 'run `skyhouse remove --file {}`.', file_name, sha256
        )
        from staging.stg_files where has_shorter_version order by all
    """,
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
