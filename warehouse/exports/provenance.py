"""Where exported rows come from, and whom to credit for them."""

from dataclasses import dataclass
from datetime import UTC, datetime

from skyhouse import __version__
from skyhouse.warehouse.database import Connection
from skyhouse.warehouse.exports.selection import Selection
from skyhouse.warehouse.exports.sites import StoredSite, stored_sites
from skyhouse.warehouse.simulated_mark import SIMULATED_MARK

_FILES = """
    select sha256 || '  ' || file_name, credit
    from marts.source_files
    where status = 'loaded'
        and (len($stations::varchar[]) = 0 or list_has_any(site_codes, $stations::varchar[]))
        and coalesce(last_time_utc >= $start, true) and coalesce(first_time_utc < $stop, true)
    order by first_time_utc, file_name
"""
_LAST_RUN = """
    select format('{} UTC: run {} of Skyhouse {}', date_trunc('second', finished_at_utc), run_id, skyhouse_version)
    from meta.runs
    order by run_id desc
    limit 1
"""
# The others change no result, and hold addresses that are not for passing on.
_SETTINGS = "select json_group_object(name, value::json) from raw.settings where name !~ '(compute|fetch)[.].*'"


@dataclass(frozen=True)
class Provenance:
    credits: list[str]
    sites: list[StoredSite]
    simulated_stations: list[str]
    attributes: dict[str, str]
    """All of it as text, under netCDF's customary names where there are any."""


def provenance_of(connection: Connection, selection: Selection) -> Provenance:
    bounds = {"stations": selection.stations, "start": selection.start_utc, "stop": selection.stop_utc}
    files = connection.execute(_FILES, bounds).fetchall()
    credits = list(dict.fromkeys(credit for _, credit in files if credit))
    sites = [site for site in stored_sites(connection) if site.code in selection.stations or not selection.stations]
    simulated = [site.code for site in sites if site.is_simulated]
    [(settings,)] = connection.execute(_SETTINGS).fetchall()
    history = [line for (line,) in connection.execute(_LAST_RUN).fetchall()]
    history.append(f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S} UTC: {selection.mart} exported by Skyhouse {__version__}")
    attributes = {
        "source": f"{SIMULATED_MARK}: {', '.join(simulated)}" if simulated else "Ground-based observations",
        "history": "\n".join(history),
        "acknowledgement": "\n".join(credits),
        "input_files": "\n".join(listed for listed, _ in files),
        "skyhouse_settings": settings,
    }
    return Provenance(credits, sites, simulated, {name: text for name, text in attributes.items() if text})
