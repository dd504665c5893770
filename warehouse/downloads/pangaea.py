"""BSRN's monthly radiation tables, as PANGAEA publishes them: one data set, with its own DOI, a month."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from skyhouse.warehouse.downloads.job import Job
from skyhouse.warehouse.downloads.local_copy import LocalCopy
from skyhouse.warehouse.downloads.outcomes import DownloadError, Outcome, Status, outcome_of
from skyhouse.warehouse.downloads.web import WebArchive, not_data

_LOGIN_HELP = "set PANGAEA_TOKEN to the token shown at https://www.pangaea.de/user/"
_MONTHLY_TITLE = re.compile(r"Basic (?:and other )?measurements of radiation at .*?\((\d{4}-\d\d)\)")
_PAGE_SIZE = 500


def fetch_pangaea(job: Job) -> Iterator[Outcome]:
    station = job.order.place.upper()
    url = job.settings.fetch.pangaea_url
    with WebArchive(job, url, _LOGIN_HELP) as archive:
        if token := job.credentials.get("PANGAEA_TOKEN"):
            archive.headers["Authorization"] = f"Bearer {token}"
        data_sets = _newest_data_sets(job, archive, station)
        for month in (f"{month:%Y-%m}" for month in job.months):
            name = f"{station}_radiation_{month}.tab"
            if month not in data_sets:
                yield Outcome(name, Status.MISSING)
                continue
            doi = f"10.1594/PANGAEA.{data_sets[month]}"
            copy, check = LocalCopy(job.folder / station / name), partial(_check, station, month)
            yield outcome_of(name, partial(archive.download, f"{url}/{doi}?format=textfile", copy, check, doi))


def _newest_data_sets(job: Job, archive: WebArchive, station: str) -> dict[str, int]:
    """Each month's data set number. A correction is published anew, under a higher one."""
    hits: list[tuple[int, str]] = []
    while True:
        page, total = job.retry(_search, job, archive, station, len(hits))
        hits += page
        if not page or len(hits) >= total:
            return {title[1]: number for number, citation in sorted(hits) if (title := _MONTHLY_TITLE.search(citation))}


def _search(job: Job, archive: WebArchive, station: str, offset: int) -> tuple[list[tuple[int, str]], int]:
    """One page of data set numbers with their citations, and the number of hits on all pages."""
    query = f'project:label:BSRN +event:label:{station} +citation:"radiation"'
    url = job.settings.fetch.pangaea_search_url
    response = archive.get(
        url, params={"q": query, "count": str(_PAGE_SIZE), "offset": str(offset)}, timeout=job.settings.fetch.timeout_s
    )
    response.raise_for_status()
    try:
        reply = response.json()
        page = [(int(hit["URI"].rpartition(".")[2]), re.sub("<[^>]*>", "", hit["html"])) for hit in reply["results"]]
        return page, int(reply["totalCount"])
    except (ValueError, KeyError, TypeError, AttributeError):
        raise DownloadError(f"{url} did not answer with search results; try later, or fetch from bsrn") from None


def _check(station: str, month: str, path: Path) -> None:
    header, _, table = path.read_text(encoding="utf-8-sig", errors="replace").partition("\n*/\n")
    if not (header.startswith("/* DATA DESCRIPTION") and table.endswith("\n")):
        raise not_data("a whole PANGAEA table")
    if f"({month})" not in header or not re.search(rf"^Event\(s\):\t{station}", header, re.MULTILINE):
        raise not_data(f"the table of {station} for {month}")
