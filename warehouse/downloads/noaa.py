"""Daily radiation files of the NOAA Global Monitoring Laboratory."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from skyhouse.warehouse.downloads.job import Job
from skyhouse.warehouse.downloads.local_copy import LocalCopy
from skyhouse.warehouse.downloads.outcomes import NotInArchiveError, Outcome, outcome_of
from skyhouse.warehouse.downloads.web import WebArchive, not_data

_SURFRAD_STATIONS = ("bon", "dra", "fpk", "gwn", "psu", "slv", "sxf", "tbl")
_FIELDS_PER_MINUTE = 48


def fetch_noaa(job: Job) -> Iterator[Outcome]:
    station = job.order.place.lower().replace("bar", "brw")
    network = "surfrad" if station in _SURFRAD_STATIONS else "baseline"
    url = job.settings.fetch.noaa_url
    with WebArchive(job, url) as archive:
        for day in job.days:
            path = f"{station}/{day:%Y}/{station}{day:%y%j}.dat"
            copy = LocalCopy(job.folder / path)
            yield outcome_of(copy.path.name, partial(archive.download, f"{url}/{network}/{path}", copy, _check))


def _check(path: Path) -> None:
    content = path.read_bytes()
    # The archive can answer for an absent day with a web page and status 200.
    if content.lstrip().startswith(b"<"):
        raise NotInArchiveError
    lines = content.rstrip().splitlines()
    if len(lines) < 3 or len(lines[-1].split()) != _FIELDS_PER_MINUTE:
        raise not_data("a whole NOAA daily file")
