"""Which site a file belongs to, and what its local times are in UTC."""

from collections.abc import Iterable
from datetime import tzinfo
from typing import Literal

import pandas as pd

from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import ReadContext
from skyhouse.warehouse.settings.sites import BUILT_IN_SITES, parse_time_zone

StationSetting = Literal["observer_station", "sounding_station", "lidar_station"]


def site_code(context: ReadContext, setting: StationSetting, station: str | None = None) -> str:
    """The site of a file from one station, which the file may or may not name.

    That is the site whose `setting` names the station, else `--site`, else a WMO station's own index.
    `--site` does not apply if that site names another station: two places would merge into one record.
    """
    if station and (claimant := _claimant(context, setting, station)):
        return claimant
    if option := context.site_option:
        own_station = getattr(context.settings.sites.get(option), setting, None)
        if not (station and own_station):
            return option
    if not station:
        raise RejectedFileError("the file does not say where it is from; load it with --site CODE")
    if setting != "lidar_station":
        return station
    remedy = f"--site {option} has the lidar {own_station!r}" if option else "or load it with --site CODE"
    raise RejectedFileError(
        f'no site has this lidar; add {setting} = "{station}" to its [sites.CODE] in skyhouse.toml ({remedy})'
    )


def site_codes(context: ReadContext, setting: StationSetting, stations: Iterable[str]) -> dict[str, str]:
    """The site of each WMO station in a file. `--site` cannot mean several stations, so it places only a lone one."""
    distinct = set(stations)
    if len(distinct) == 1:
        return {station: site_code(context, setting, station) for station in distinct}
    return {station: _claimant(context, setting, station) or station for station in distinct}


def time_zone(context: ReadContext, site: str) -> tzinfo:
    """The zone in which a site's files give local time."""
    known = context.settings.sites.get(site)
    if known and known.time_zone and (zone := parse_time_zone(known.time_zone)):
        return zone
    setting = 'time_zone = "+03:00" (its offset, or a name such as "Asia/Tomsk")'
    if known:
        remedy = f"add {setting} to [sites.{site}]"
    elif site.isdigit():
        remedy = f'add a [sites.CODE] table with its position, observer_station = "{site}" and {setting}'
    else:
        remedy = f"add [sites.{site}] with its position and {setting}"
    raise RejectedFileError(f"times are local and the time zone of {site} is not known; in skyhouse.toml, {remedy}")


def to_utc(context: ReadContext, site: str, local_times: Iterable[object]) -> pd.DatetimeIndex:
    """A site's local times as UTC times without a zone."""
    local = pd.DatetimeIndex(local_times)
    zone = time_zone(context, site)
    placed = local.tz_localize(zone, ambiguous="NaT", nonexistent="NaT")
    if len(unclear := local[placed.isna() & local.notna()]):
        raise RejectedFileError(
            f"clocks in {zone} skip or repeat {unclear[0]}; if the station keeps one offset all year, "
            f'set it in [sites.{site}], as in time_zone = "+03:00"'
        )
    return placed.tz_convert(None)


def _claimant(context: ReadContext, setting: StationSetting, station: str) -> str | None:
    claimants = [
        code
        for code, site in context.settings.sites.items()
        if (named := getattr(site, setting)) and _plain(named) == _plain(station)
    ]
    if context.site_option in claimants:
        return context.site_option
    claimants = [code for code in claimants if code not in BUILT_IN_SITES] or claimants
    if len(claimants) > 1:
        raise RejectedFileError(
            f'the sites {" and ".join(claimants)} both have {setting} = "{station}"; choose one with --site'
        )
    return claimants[0] if claimants else None


def _plain(station: str) -> str:
    """TOML numbers and spreadsheets drop the leading zero of an index such as 01149."""
    return station.strip().casefold().lstrip("0")
