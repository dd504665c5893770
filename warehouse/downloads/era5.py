"""ERA5 on pressure levels around a site, from the Copernicus Climate Data Store."""

import math
import os
import warnings
from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

import cdsapi
import requests
from ecmwf.datastores.processing import LinkError, ProcessingFailedError

from skyhouse.warehouse.downloads.job import Job
from skyhouse.warehouse.downloads.local_copy import LocalCopy
from skyhouse.warehouse.downloads.outcomes import (
    AccessError,
    DownloadError,
    NotInArchiveError,
    Outcome,
    Status,
    describe,
    outcome_of,
)
from skyhouse.warehouse.downloads.web import WebArchive, not_data
from skyhouse.warehouse.settings.sites import Site

_PUBLIC_URL = "https://cds.climate.copernicus.eu/api"
_LOGIN_HELP = (
    "set CDSAPI_KEY to the personal access token of your account at cds.climate.copernicus.eu, "
    "and accept the ERA5 licence there"
)
_DATA_SET = "reanalysis-era5-pressure-levels"
_FIELDS = {
    "product_type": ["reanalysis"],
    "variable": [
        "geopotential",
        "temperature",
        "relative_humidity",
        "specific_humidity",
        "u_component_of_wind",
        "v_component_of_wind",
    ],
    "pressure_level": [str(hpa) for hpa in (*range(100, 251, 25), *range(300, 751, 50), *range(775, 1001, 25))],
    "time": [f"{hour:02}:00" for hour in range(0, 24, 3)],
    "data_format": "netcdf",
    "download_format": "unarchived",
}
_GRID_DEG = 0.25
# A day appears about five days late as preliminary data, which the final data replace two to three months on.
_PUBLISHED_AFTER = timedelta(days=6)
_FINAL_AFTER = timedelta(days=120)


class _TooLargeError(Exception):
    pass


def fetch_era5(job: Job) -> Iterator[Outcome]:
    """Ask only for days that no current file covers, in pieces as long as the service will take."""
    pieces = _Pieces(job)
    wanted = {day for day in job.days if day <= job.today - _PUBLISHED_AFTER}
    piece_starts = set()
    for path, days in pieces.held():
        piece_starts |= {days[0], days[-1] + timedelta(days=1)}
        if LocalCopy(path).version == pieces.version(days) and not wanted.isdisjoint(days):
            wanted.difference_update(days)
            yield Outcome(path.name, Status.UNCHANGED)
    if wanted:
        yield from _request_all(job, pieces, _runs(wanted, piece_starts))
    if unpublished := [day for day in job.days if day > job.today - _PUBLISHED_AFTER]:
        yield Outcome(pieces.path(unpublished).name, Status.MISSING)


class _Pieces:
    """A site's files. Each holds consecutive days of one month, and is named after the first and last."""

    def __init__(self, job: Job) -> None:
        if job.order.place not in job.settings.sites:
            raise DownloadError(f"no such site; give its position under [sites.{job.order.place}] in skyhouse.toml")
        self.area = _grid_cell(job.settings.sites[job.order.place])
        self._folder = job.folder / quote(job.order.place, safe="")
        self._today = job.today

    def path(self, days: list[date]) -> Path:
        return self._folder / f"era5_{days[0]}_{days[-1]}.nc"

    def version(self, days: list[date]) -> str:
        return f"{'final' if days[-1] <= self._today - _FINAL_AFTER else 'preliminary'} {self.area}"

    def held(self) -> Iterator[tuple[Path, list[date]]]:
        for path in sorted(self._folder.glob("era5_????-??-??_????-??-??.nc")):
            first, last = map(date.fromisoformat, path.stem.split("_")[1:])
            yield path, [first.replace(day=day) for day in range(first.day, last.day + 1)]


def _grid_cell(site: Site) -> list[float]:
    """North, west, south and east of the four grid points around the site."""
    south = min(math.floor(site.latitude / _GRID_DEG) * _GRID_DEG, 90 - _GRID_DEG)
    west = min(math.floor(site.longitude / _GRID_DEG) * _GRID_DEG, 180 - _GRID_DEG)
    return [south + _GRID_DEG, west, south, west + _GRID_DEG]


def _runs(days: set[date], piece_starts: set[date]) -> list[list[date]]:
    """Consecutive days within a month, cut as the files on disk are, so that a renewed file keeps its name."""
    runs: list[list[date]] = []
    for day in sorted(days):
        if day.day == 1 or day in piece_starts or day - timedelta(days=1) not in days:
            runs.append([])
        runs[-1].append(day)
    return runs


def _request_all(job: Job, pieces: _Pieces, runs: list[list[date]]) -> Iterator[Outcome]:
    url, key = _address_and_key(job)
    with WebArchive(job, url, _LOGIN_HELP) as archive:
        client = _client(job, url, key, archive)
        longest = 31
        for run in runs:
            while days := run[:longest]:
                try:
                    yield outcome_of(pieces.path(days).name, partial(_request, job, client, archive, pieces, days))
                    run = run[longest:]
                except _TooLargeError:
                    longest = math.ceil(len(days) / 2)


def _address_and_key(job: Job) -> tuple[str, str]:
    rc_file = Path(os.environ.get("CDSAPI_RC", "~/.cdsapirc")).expanduser()
    rc = cdsapi.api.read_config(rc_file) if rc_file.is_file() else {}
    key = job.credentials.get("CDSAPI_KEY", default=rc.get("key", ""))
    # A key with a colon belongs to the service that closed in 2024.
    if not key or ":" in key:
        raise AccessError(f"ERA5 needs a login: {_LOGIN_HELP}")
    return job.settings.fetch.cds_url or os.environ.get("CDSAPI_URL") or rc.get("url", _PUBLIC_URL), key


def _client(job: Job, url: str, key: str, session: requests.Session) -> Any:
    # The client's debug log holds the key, and its own retries ignore Retry-After: both are switched off.
    silent = {f"{level}_callback": lambda *_, **__: None for level in ("debug", "info", "warning", "error")}
    with warnings.catch_warnings(action="ignore"):
        return cdsapi.Client(
            url,
            key,
            session=session,
            timeout=job.settings.fetch.timeout_s,
            retry_max=1,
            wait_until_complete=False,
            **silent,
        )


def _request(job: Job, client: Any, archive: WebArchive, pieces: _Pieces, days: list[date]) -> Status:
    period = {"year": [f"{days[0]:%Y}"], "month": [f"{days[0]:%m}"], "day": [f"{day:%d}" for day in days]}
    try:
        queued = job.retry(client.retrieve, _DATA_SET, _FIELDS | period | {"area": pieces.area})
        result = job.retry(queued.get_results)
        url, check = result.location, partial(_check, result.content_length)
    except (requests.HTTPError, ProcessingFailedError) as error:
        if "cost limits exceeded" in str(error) and len(days) > 1:
            raise _TooLargeError from None
        if isinstance(error, ProcessingFailedError):
            raise DownloadError(describe(error)) from None
        if error.response is not None and error.response.status_code in (401, 403):
            raise archive.refusal(describe(error)) from None
        raise
    except (LinkError, KeyError, AssertionError, requests.JSONDecodeError):
        raise not_data("a reply of the Climate Data Store") from None
    copy = LocalCopy(pieces.path(days))
    # Left over from another request, whose bytes need not be this one's.
    copy.discard_partial()
    try:
        return archive.download(url, copy, check, pieces.version(days))
    except NotInArchiveError:
        raise DownloadError("the result was gone before it could be downloaded; fetch again") from None


def _check(size_bytes: int, path: Path) -> None:
    content = path.read_bytes()
    if len(content) != size_bytes or not content.startswith((b"\x89HDF", b"CDF", b"PK")):
        raise not_data("the whole netCDF file")
