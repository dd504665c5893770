"""Whose lidar wrote a file, and what its clock showed."""

from skyhouse.python_models.arrays import Times
from skyhouse.warehouse.readers.contract import ReadContext
from skyhouse.warehouse.readers.placing import site_code, to_utc

SETTINGS_USED = ("sites", "lidar")


def claiming_site(context: ReadContext, *names: str) -> str | None:
    """The site that has one of a lidar's names as its `lidar_station`, or failing that and `--site`, as its code."""
    known = {_plain(name) for name in names} - {""}
    for site in context.settings.sites.values():
        if site.lidar_station and _plain(site.lidar_station) in known:
            return site_code(context, "lidar_station", site.lidar_station)
    namesakes = (code for code in context.settings.sites if _plain(code) in known)
    return None if context.site_option else next(namesakes, None)


def lidar_site(context: ReadContext, name: str = "") -> str:
    return claiming_site(context, name) or site_code(context, "lidar_station", name)


def clock_to_utc(context: ReadContext, site: str, times: Times) -> tuple[Times, tuple[str, ...]]:
    """Times that state no zone, and a note if the site's own zone makes it doubtful that they are UTC."""
    if site in context.settings.lidar.local_time_sites:
        return to_utc(context, site, times).to_numpy(), ()
    if getattr(context.settings.sites.get(site), "time_zone", None):
        return times, (f'times taken as UTC; if they are local, set local_time_sites = ["{site}"] in [lidar]',)
    return times, ()


def _plain(name: str) -> str:
    """Licel files pad a short name with blanks or underscores."""
    return name.strip("_ ").casefold()
