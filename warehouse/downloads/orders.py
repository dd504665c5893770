"""Filling an order: the list of downloaders, and the rules that hold for all of them."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import UTC, date, datetime
from pathlib import Path

from filelock import FileLock, Timeout

from skyhouse.warehouse.downloads.bsrn import fetch_bsrn
from skyhouse.warehouse.downloads.credentials import Credentials
from skyhouse.warehouse.downloads.era5 import fetch_era5
from skyhouse.warehouse.downloads.job import Job
from skyhouse.warehouse.downloads.noaa import fetch_noaa
from skyhouse.warehouse.downloads.outcomes import DownloadError, Outcome, Status, describe
from skyhouse.warehouse.downloads.pangaea import fetch_pangaea
from skyhouse.warehouse.downloads.tomsk_tables import fetch_tomsk_tables
from skyhouse.warehouse.errors import SkyhouseError
from skyhouse.warehouse.settings import Settings
from skyhouse.warehouse.settings.fetch import Order, Source

_DOWNLOADERS: dict[Source, Callable[[Job], Iterator[Outcome]]] = {
    "noaa": fetch_noaa,
    "bsrn": fetch_bsrn,
    "pangaea": fetch_pangaea,
    "era5": fetch_era5,
    "tomsk-tables": fetch_tomsk_tables,
}
# So many unanswered files in a row mean that the archive is down, not that the files are bad.
_MOST_OUTAGES_IN_A_ROW = 3


def fill(
    order: Order, downloads: Path, settings: Settings, credentials: Credentials, today: date | None = None
) -> Iterator[Outcome]:
    """Download what `downloads` lacks of the order. A fault comes as a failed outcome, free of credentials."""
    job = Job(order, downloads / order.source, settings, credentials, today or datetime.now(UTC).date())
    try:
        job.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(job.folder / ".lock", timeout=0):
            for outcome in _until_outage(_DOWNLOADERS[order.source](job)):
                yield replace(outcome, problem=credentials.redact(outcome.problem))
    except Timeout:
        yield Outcome("", Status.FAILED, f"another fetch is writing to {job.folder}; try again when it has ended")
    except (SkyhouseError, OSError) as error:
        yield Outcome("", Status.FAILED, credentials.redact(describe(error)))


def _until_outage(outcomes: Iterator[Outcome]) -> Iterator[Outcome]:
    outages = 0
    for outcome in outcomes:
        yield outcome
        outages = outages + 1 if outcome.is_outage else 0
        if outages == _MOST_OUTAGES_IN_A_ROW:
            raise DownloadError(f"stopped after {outages} failed transfers in a row; fetch again to carry on")
