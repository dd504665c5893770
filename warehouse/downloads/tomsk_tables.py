"""The tables that the authors of the high-cloud study publish with it (MIT licence)."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from skyhouse.warehouse.downloads.job import Job
from skyhouse.warehouse.downloads.local_copy import LocalCopy
from skyhouse.warehouse.downloads.outcomes import DownloadError, NotInArchiveError, Outcome, Status, outcome_of
from skyhouse.warehouse.downloads.web import WebArchive, not_data

# Each table, with text from its first line. Meteo_data.csv is left out: it repeats k_data.csv.
_TABLES = {
    "HLC_probabilities/k_data.csv": b",HLC,",
    "Statistic hypotesis/Lidar_observation.csv": b",alt_start,",
    "HLC_probabilities/era5_data_part1.parquet": b"PAR1",
    "HLC_probabilities/era5_data_part2.parquet": b"PAR1",
}


def fetch_tomsk_tables(job: Job) -> Iterator[Outcome]:
    url = job.settings.fetch.tomsk_tables_url
    with WebArchive(job, url) as archive:
        for path, mark in _TABLES.items():
            copy = LocalCopy(job.folder / Path(path).name)
            yield outcome_of(copy.path.name, partial(_download, archive, f"{url}/{path}", copy, mark))


def _download(archive: WebArchive, url: str, copy: LocalCopy, mark: bytes) -> Status:
    try:
        return archive.download(url, copy, partial(_check, mark))
    except NotInArchiveError:
        # Unlike a month in an archive, a table of the study is not expected to be absent.
        raise DownloadError(f"{url} is gone; set fetch.tomsk_tables_url to a copy of the repository") from None


def _check(mark: bytes, path: Path) -> None:
    with path.open("rb") as file:
        if mark not in file.readline():
            raise not_data("the study's table")
