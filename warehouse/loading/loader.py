"""Deciding which files need reading, and writing what they hold."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

from skyhouse.warehouse.database import Connection
from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.loading.deliveries import Delivery
from skyhouse.warehouse.loading.disputes import disputed_checksums
from skyhouse.warehouse.loading.finding import Found
from skyhouse.warehouse.loading.ledger import Entry, Ledger
from skyhouse.warehouse.loading.raw_rows import RawRows
from skyhouse.warehouse.loading.reading import READERS_BY_FORMAT, Outcome, Task, read_task, reading_digest
from skyhouse.warehouse.readers.contract import ReadContext, Reading
from skyhouse.warehouse.settings import Settings
from skyhouse.warehouse.settings.sites import site_code_meant
from skyhouse.warehouse.summary import LoadResult
from skyhouse.warehouse.workers import CORES, map_jobs, map_on_threads


def load_files(
    connection: Connection,
    found: Found,
    settings: Settings,
    site_option: str | None = None,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> LoadResult:
    """Load what is new, and read again what was rejected or what a new reader or setting may read differently."""
    loader = _Loader(connection, settings)
    site_option = site_code_meant(site_option, settings.sites) if site_option else None
    tasks = loader.given_tasks(found, site_option) + loader.rejected_tasks()
    tasks += loader.outdated_tasks(besides={task.sha256 for task in tasks})
    # Some files can be placed only once the others have said where their stations are.
    put_off = []
    for done, outcome in enumerate(loader.read(tasks), start=1):
        if outcome.is_unplaced:
            put_off.append(outcome.task)
        else:
            loader.record(outcome)
        on_progress(done, len(tasks))
    for outcome in loader.read(put_off):
        loader.record(outcome)
    loader.result.notes += [f"Passed over {folder}: the home of another warehouse." for folder in found.other_homes]
    loader.result.notes += [f"Passed over {stray}: not a data file." for stray in found.strays]
    return loader.finish()


class _Loader:
    def __init__(self, connection: Connection, settings: Settings) -> None:
        self._disputed = disputed_checksums(connection)
        self.result = LoadResult(old_disputes=set(self._disputed))
        self._settings = settings
        self._ledger = Ledger(connection)
        self._rows = RawRows(connection)
        self._digests = {name: reading_digest(reader, settings) for name, reader in READERS_BY_FORMAT.items()}
        self._replaced_file_ids: list[int] = []
        self._loaded_now: set[str | None] = set()
        self._told_before: dict[Delivery, str | None] = {}

    def given_tasks(self, found: Found, site_option: str | None) -> list[Task]:
        tasks, removed = [], []
        for delivery, sha256 in zip(found.deliveries, map_on_threads(_sha256, found.deliveries), strict=True):
            self._ledger.rejected.pop(delivery, None)
            is_named = delivery.path in found.named
            known = self._ledger.loaded.get(sha256)
            if sha256 in self._ledger.removed and not is_named:
                removed.append(delivery)
            elif known is None or self._needs_reading_again(known, delivery, site_option, is_named):
                tasks.append(Task(delivery, sha256, site_option or (known.site_option if known else None)))
            elif sha256 not in self._disputed:
                self.result.unchanged += 1
            self.result.old_disputes.discard(sha256)
            if sha256:
                self._ledger.seen[delivery] = sha256
        if removed:
            self.result.notes.append(
                f"Passed over what was removed on purpose: {len(removed):,} in all, such as {removed[0]}. "
                "Name a file to load it again."
            )
        return tasks

    def rejected_tasks(self) -> list[Task]:
        """For files rejected before and not given this time. One that is gone is forgotten."""
        entries = [entry for entry in self._ledger.rejected.values() if entry.delivery.exists()]
        self._ledger.rejected.clear()
        self._told_before = {entry.delivery: entry.message for entry in entries}
        tasks = [Task(entry.delivery, _sha256(entry.delivery), entry.site_option) for entry in entries]
        self._ledger.seen |= {task.delivery: task.sha256 for task in tasks if task.sha256}
        return [task for task in tasks if task.sha256 not in self._ledger.removed]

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
        stations = Counter(position for stated in self._ledger.positions.values() for position in stated)
        commonest_last = sorted(stations, key=lambda position: (stations[position], repr(position)))
        context = ReadContext(self._settings, loaded_stations=tuple(commonest_last))
        return map_jobs(self._settings, partial(read_task, context, self._rows.schemas), tasks, CORES) if tasks else ()

    def record(self, outcome: Outcome) -> None:
        task, delivery, number = outcome.task, outcome.task.delivery, self._ledger.next_number()
        entry = Entry(
            file_id=number,
            arrival=number,
            file_name=delivery.name,
            path=delivery.path_text,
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
            # An old rejection must not mark every later run of other files.
            if self._told_before.get(delivery) != entry.message:
                self.result.rejections.append(f"{delivery}: {outcome.problem}{kept}")
        else:
            self._accept(entry, outcome.format, outcome.reading)

    def finish(self) -> LoadResult:
        self._rows.flush()
        if self._replaced_file_ids:
            self._rows.keep_extents(self._replaced_file_ids)
            self._rows.delete_files(self._replaced_file_ids)
        removals = [removal for removal in self._ledger.removed_sites if removal["sha256"] in self._loaded_now]
        for code in {removal["site_code"] for removal in removals}:
            holders = [self._ledger.loaded[one["sha256"]].file_id for one in removals if one["site_code"] == code]
            self._rows.delete_site(code, holders)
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
        if self._ledger.removed.pop(entry.sha256, None):
            self._ledger.restore_sites(entry.sha256)
        self._rows.add(entry.file_id, reading.tables)
        self._loaded_now.add(entry.sha256)
        self.result.loaded += 1
        self.result.notes += [f"{entry.file_name}: {note}" for note in reading.notes]

    def _needs_reading_again(self, known: Entry, delivery: Delivery, site_option: str | None, is_named: bool) -> bool:
        """Also notes in the ledger that a known file has moved, or has returned to its path."""
        if self._ledger.seen.get(delivery, known.sha256) != known.sha256:
            known.arrival = self._ledger.next_number()
        has_moved = known.delivery != delivery and not known.delivery.exists()
        if has_moved:
            known.path, known.member = delivery.path_text, delivery.member
        # The name can hold the station code or the date. For a disputed file, a copy under a better name will do.
        is_renamed = delivery.name != known.file_name and (has_moved or known.sha256 in self._disputed)
        is_restored = is_named and self._ledger.restore_sites(known.sha256)
        return is_renamed or is_restored or self._is_outdated(known) or site_option not in (None, known.site_option)

    def _is_outdated(self, entry: Entry) -> bool:
        return entry.read_with != self._digests.get(entry.format or "")


def _sha256(delivery: Delivery) -> str | None:
    """None for a file that cannot be opened; reading it then tells why."""
    try:
        return delivery.sha256()
    except (RejectedFileError, KeyError):  # KeyError: no longer in its zip
        return None
