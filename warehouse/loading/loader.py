"""Deciding which files need reading, and writing what they hold."""

from collections.abc import Callable, Iterable
from functools import partial

from skyhouse.warehouse.database import Connection
from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.loading.deliveries import Delivery
from skyhouse.warehouse.loading.finding import Found
from skyhouse.warehouse.loading.ledger import Entry, Ledger
from skyhouse.warehouse.loading.raw_rows import RawRows
from skyhouse.warehouse.loading.reading import READERS_BY_FORMAT, Outcome, Task, read_task, reading_digest
from skyhouse.warehouse.readers.contract import ReadContext, Reading
from skyhouse.warehouse.settings import Settings
from skyhouse.warehouse.summary import LoadResult
from skyhouse.warehouse.workers import CORES, map_jobs, map_on_threads


def load_files(
    connection: Connection,
    found: Found,
    settings: Settings,
    site_option: str | None = None,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> LoadResult:
    """Load what is new, and read again what a new reader or setting may read differently."""
    loader = _Loader(connection, settings)
    loader.result.notes += [f"Passed over {stray}: not a data file." for stray in found.strays]
    tasks = loader.new_tasks(found, site_option)
    tasks += loader.outdated_tasks(besides={task.sha256 for task in tasks})
    unplaced = []
    for done, outcome in enumerate(loader.read(tasks), start=1):
        if outcome.is_unplaced:
            unplaced.append(outcome.task)
        else:
            loader.record(outcome)
        on_progress(done, len(tasks))
    for outcome in loader.read(unplaced):
        loader.record(outcome)
    return loader.finish()


class _Loader:
    def __init__(self, connection: Connection, settings: Settings) -> None:
        self.result = LoadResult()
        self._settings = settings
        self._ledger = Ledger(connection)
        self._rows = RawRows(connection)
        self._digests = {name: reading_digest(reader, settings) for name, reader in READERS_BY_FORMAT.items()}
        self._replaced_file_ids: list[int] = []
        self._loaded_now: set[str | None] = set()

    def new_tasks(self, found: Found, site_option: str | None) -> list[Task]:
        tasks = []
        for delivery, sha256 in zip(found.deliveries, map_on_threads(_sha256, found.deliveries), strict=True):
            self._ledger.rejected.pop(delivery, None)
            known = self._ledger.loaded.get(sha256)
            if sha256 in self._ledger.removed and delivery.path not in found.named:
                self.result.notes.append(f"Passed over {delivery}: removed on purpose. Name it to load it again.")
            elif known is None:
                tasks.append(Task(delivery, sha256, site_option))
            else:
                if self._ledger.seen.get(delivery, sha256) != sha256:
                    known.arrival = self._ledger.next_number()
                if not known.delivery.path.exists():
                    known.path, known.member = str(delivery.path), delivery.member
                if self._is_outdated(known) or site_option not in (None, known.site_option):
                    tasks.append(Task(delivery, sha256, site_option or known.site_option))
                else:
                    self.result.unchanged += 1
            if sha256:
                self._ledger.seen[delivery] = sha256
        return tasks

    def outdated_tasks(self, besides: set[str | None]) -> list[Task]:
        """For files not given this time. One that is gone or has changed keeps the rows it gave."""
        entries = [e for e in self._ledger.loaded.values() if self._is_outdated(e) and e.sha256 not in besides]
        digests = map_on_threads(_sha256, [entry.delivery for entry in entries])
        tasks = [Task(e.delivery, e.sha256, e.site_option) for e, now in zip(entries, digests) if now == e.sha256]  # noqa: B905
        if len(tasks) < len(entries):
            self.result.notes.append(
                f"{len(entries) - len(tasks)} files were read with other settings or an older reader and are no "
                "longer where they were. Their rows stand; give their new folder to read them again."
            )
        return tasks

    def read(self, tasks: list[Task]) -> Iterable[Outcome]:
        stations = {position for stated in self._ledger.positions.values() for position in stated}
        context = ReadContext(self._settings, loaded_stations=tuple(sorted(stations, key=repr)))
        return map_jobs(self._settings, partial(read_task, context, self._rows.schemas), tasks, CORES) if tasks else ()

    def record(self, outcome: Outcome) -> None:
        task, delivery, number = outcome.task, outcome.task.delivery, self._ledger.next_number()
        entry = Entry(
            file_id=number,
            arrival=number,
            file_name=delivery.name,
            path=str(delivery.path),
            member=delivery.member,
            sha256=task.sha256,
            is_rejected=outcome.reading is None,
            format=outcome.format,
            site_option=task.site_option,
        )
        if task.sha256 in self._loaded_now:
            self.result.unchanged += 1  # a second copy
        elif outcome.reading is None or outcome.format is None:
            entry.message = f"{delivery.name}: {outcome.problem}"
            self._ledger.rejected[delivery] = entry
            kept = " The rows it gave before are kept." if task.sha256 in self._ledger.loaded else ""
            self.result.rejections.append(f"{delivery}: {outcome.problem}{kept}")
        else:
            self._accept(entry, outcome.format, outcome.reading)

    def finish(self) -> LoadResult:
        self._rows.flush()
        if self._replaced_file_ids:
            self._rows.delete_files(self._replaced_file_ids)
        self._ledger.rejected = {d: e for d, e in self._ledger.rejected.items() if e.sha256 not in self._loaded_now}
        self._ledger.save()
        return self.result

    def _accept(self, entry: Entry, file_format: str, reading: Reading) -> None:
        entry.precedence, entry.read_with = READERS_BY_FORMAT[file_format].precedence, self._digests[file_format]
        entry.series, entry.edition = reading.series, reading.edition
        entry.is_simulated, entry.credit = reading.is_simulated, reading.credit
        entry.message = " ".join(reading.notes) or None
        if earlier := self._ledger.loaded.get(entry.sha256):
            entry.arrival = earlier.arrival
            self._replaced_file_ids.append(earlier.file_id)
            self._ledger.positions.pop(earlier.file_id, None)
        self._ledger.loaded[entry.sha256] = entry
        self._ledger.positions[entry.file_id] = reading.positions
        self._ledger.removed.pop(entry.sha256, None)
        self._rows.add(entry.file_id, reading.tables)
        self._loaded_now.add(entry.sha256)
        self.result.loaded += 1
        self.result.notes += [f"{entry.file_name}: {note}" for note in reading.notes]

    def _is_outdated(self, entry: Entry) -> bool:
        return entry.read_with != self._digests.get(entry.format or "")


def _sha256(delivery: Delivery) -> str | None:
    """None for a file that cannot be opened; reading it then tells why."""
    try:
        return delivery.sha256()
    except (RejectedFileError, KeyError):  # KeyError: no longer in its zip
        return None
