"""The report's opening and close: what was found at each site, what went wrong, and whose data it is."""

from dataclasses import dataclass

from skyhouse.warehouse.report.marts import Marts
from skyhouse.warehouse.report.parts import Heading
from skyhouse.warehouse.report.tables import SKY_SHARES
from skyhouse.warehouse.summary import FIRST_DAY

# Each query gives at most one sentence a site.
_FINDINGS = (
    f"""
    select station_code, format('Clear {{:.0f}}%, cloudy {{:.0f}}% and overcast {{:.0f}}% of {{:,}} labelled minutes.',
        100 * shares[1], 100 * shares[2], 100 * shares[3], n_minutes) as sentence
    from (
        select station_code, {SKY_SHARES} as shares, sum(n_minutes)::bigint as n_minutes
        from marts.sky_condition_shares where sample = 'combined' group by all
    )
    """,
    """
    select station_code, 'No minute could be labelled.' as sentence from marts.label_availability where n_labelled = 0
    """,
    """
    select station_code, format('On the mean day, clouds change downward shortwave by {:+} and longwave by {:+} W/m².',
        avg(sw)::integer, avg(lw)::integer) as sentence
    from (
        select station_code, start_utc,
            max(mean) filter (quantity = 'cloud_effect_sw_w_m2') as sw,
            max(mean) filter (quantity = 'cloud_effect_lw_w_m2') as lw
        from marts.climate_means where period = 'day' group by all
    )
    where sw is not null and lw is not null group by station_code
    """,
    """
    select station_code, format('Cloud fraction is within two oktas of {:.0f}% of {:,} observers'' reports.',
        100 * share_within_2_oktas, n_pairs) as sentence
    from marts.method_scores where truth = 'observer' and method = 'combined' and sample = 'all'
    """,
    """
    select test_station as site_code, bool_or(is_stale) as is_stale,
        format('The sky classifier scores a balanced accuracy of {:.2f} on held-out daylight.',
            avg(balanced_accuracy)) as sentence
    from marts.sky_model_scores where model = 'skyhouse' and fold is not null group by test_station
    """,
    """
    select site_code, format('Observers saw high cloud in {:.0f}% of the {:,} reports in which they could tell.',
        100 * avg((high_cloud = 'present')::integer), count(*)) as sentence
    from marts.cloud_observations where high_cloud in ('present', 'absent') group by site_code
    """,
    """
    select site_code, format('The lidar found high cloud in {:,} of {:,} conclusive soundings.',
        count(*) filter (high_cloud = 'present'), count(*) filter (high_cloud != 'unobservable')) as sentence
    from marts.lidar_observations group by site_code
    """,
    """
    select site_code, format('Lidar and observer agree in {:.0f}% of {:,} pairs.',
        100 * (n_neither + n_both) / n_pairs, n_pairs) as sentence
    from marts.lidar_observer_agreement where rule = 'as_described' and sample = 'all' and n_pairs > 0
    """,
    """
    select site_code, format('Profiles of the atmosphere: {:,}.', count(*)) as sentence
    from marts.profile_summaries group by site_code
    """,
    """
    select site_code, is_stale,
        format('The high-cloud classifier scores a ROC AUC of {:.2f}, against {:.2f} from hour and season alone.',
            roc_auc, calendar_roc_auc) as sentence
    from marts.high_cloud_score_summaries
    where model = 'skyhouse' and protocol = 'blocked' and sample = 'all' and truth = 'observer'
    """,
)


@dataclass(frozen=True)
class Site:
    heading: Heading
    period: str
    findings: list[Heading]


def sites(marts: Marts) -> list[Site]:
    rows = marts.frame(f"""
        select site_code, if(lower(name) = lower(site_code), name, site_code || ' · ' || name) as title,
            concat_ws(' to ', {FIRST_DAY}, last_time_utc::date) as period
        from marts.sites order by site_code
    """)
    found = {row.site_code: Site(Heading(row.title, row.is_simulated), row.period, []) for row in rows.itertuples()}
    for query in _FINDINGS:
        for row in marts.frame(query).dropna().itertuples():
            if row.site_code in found:
                found[row.site_code].findings.append(Heading(row.sentence, is_stale=row.is_stale))
    return list(found.values())


def has_stale_results(marts: Marts) -> bool:
    return bool(
        marts.rows("""
        select 1 from marts.sky_model_scores where is_stale union select 1 from marts.high_cloud_models where is_stale
    """)
    )


def warnings(marts: Marts) -> dict[str, list[str]]:
    queries = {
        "Failed quality checks": """
            select concat_ws(' ', 'Expected:', description, details) from marts.quality_checks
            where not passed order by suite, check_name
        """,
        "Rejected files": """
            select message from marts.source_files where status = 'rejected' order by 1
        """,
        "Notices": """
            select concat_ws(': ', string_agg(site_code, ', ' order by site_code), message) from marts.notices
            group by message order by 1
        """,
    }
    found = {title: [line for (line,) in marts.rows(query)] for title, query in queries.items()}
    return {title: lines for title, lines in found.items() if lines}


def sources(marts: Marts) -> dict[str, list[str]]:
    """Each site's credits. PANGAEA has one for every month."""
    query = """
        select site_code, list(distinct source order by source) from (
            select unnest(site_codes) as site_code,
                if(is_simulated, 'Simulated data, not measurements.', coalesce(credit, 'Files that name no source.'))
                    as source
            from marts.source_files where status = 'loaded'
        )
        group by site_code order by site_code
    """
    return dict(marts.rows(query))
