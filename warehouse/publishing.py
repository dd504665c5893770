"""A run builds on a copy and publishes it by rename, so readers never wait and never see half a run."""

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import duckdb
from filelock import FileLock, Timeout

from skyhouse.warehouse.database import damage_error, open_published, replay_log, write_ahead_log
from skyhouse.warehouse.errors import SkyhouseError
from skyhouse.warehouse.home import Home


@dataclass(frozen=True)
class WorkingCopy:
    home: Home
    database: Path
    """It does not exist yet if nothing was ever published."""
    hold_on_published: ExitStack

    def publish(self) -> None:
        replay_log(self.database)
        # Left by a deleted warehouse, a log would be replayed into this one and ruin it.
        if (stray_log := write_ahead_log(self.home.database)).exists():
            raise SkyhouseError(f"{stray_log} belongs to a database that is gone. Move it away and run again.")
        with self.database.open("rb+") as stream:
            os.fsync(stream.fileno())
        self.database.replace(self.home.database)
        # DuckDB would go on showing this process the old file for as long as one connection to it is open.
        self.hold_on_published.close()


@contextmanager
def working_copy(home: Home) -> Iterator[WorkingCopy]:
    """One at a time for each home. Whatever is not published is discarded."""
    with ExitStack() as stack:
        try:
            home.work_folder.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(home.work_folder / "run.lock", blocking=False))
            stack.callback(shutil.rmtree, home.build_folder, ignore_errors=True)
            shutil.rmtree(home.build_folder, ignore_errors=True)
            # A folder of its own, in case the dbt process of a killed run still writes under the old name.
            copy = home.build_folder / str(os.getpid()) / home.database.name
            copy.parent.mkdir(parents=True)
            hold = stack.enter_context(ExitStack())
            if home.database.exists():
                _copy_and_hold(home, copy, hold)
            yield WorkingCopy(home, copy, hold)
        except Timeout:
            raise SkyhouseError(f"Another Skyhouse run is working in {home.root}. Try again when it ends.") from None
        except duckdb.OutOfMemoryException as error:
            raise SkyhouseError(f"Raise compute.memory_limit in {home.settings_file}.\n{error}") from None
        except (OSError, duckdb.IOException, duckdb.FatalException, duckdb.TransactionException) as error:
            if "Corrupt database file" in str(error):
                raise damage_error(home.database, error) from None
            raise SkyhouseError(
                f"Writing in {home.root} failed: {error}\nThe published warehouse is unchanged. "
                "A run needs free disk space of the warehouse's size, plus that of the new data."
            ) from error


def _copy_and_hold(home: Home, copy: Path, hold: ExitStack) -> None:
    """A read-only connection keeps out writers, whose work the rename would lose."""
    replay_log(home.database)
    hold.enter_context(open_published(home))
    # Kept open too: closing any descriptor of a file releases the process's locks on it.
    published = hold.enter_context(home.database.open("rb"))
    with copy.open("wb") as stream:
        shutil.copyfileobj(published, stream, length=2**20)
    shutil.copymode(home.database, copy)
