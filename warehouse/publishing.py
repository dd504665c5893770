"""A run builds on a copy and publishes it by rename, so readers never wait and never see half a run."""

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import duckdb
from filelock import FileLock, Timeout

from skyhouse.warehouse.database import open_published, replay_log, write_ahead_log
from skyhouse.warehouse.errors import SkyhouseError
from skyhouse.warehouse.home import Home


@contextmanager
def working_copy(home: Home) -> Iterator[Path]:
    """The path of a copy of the warehouse, or of none yet. Whatever is not published is discarded."""
    with ExitStack() as stack:
        try:
            home.work_folder.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(home.work_folder / "run.lock", blocking=False))
            stack.callback(shutil.rmtree, home.build_folder, ignore_errors=True)
            shutil.rmtree(home.build_folder, ignore_errors=True)
            # A folder of its own, in case the dbt process of a killed run still writes under the old name.
            copy = home.build_folder / str(os.getpid()) / home.database.name
            copy.parent.mkdir(parents=True)
            if home.database.exists():
                replay_log(home.database)
                # Held to the end: it keeps out writers, whose work the rename would lose.
                stack.enter_context(open_published(home))
                shutil.copy(home.database, copy)
            yield copy
        except Timeout:
            raise SkyhouseError(f"Another Skyhouse run is working in {home.root}. Try again when it ends.") from None
        except (OSError, duckdb.IOException, duckdb.FatalException, duckdb.TransactionException) as error:
            raise SkyhouseError(
                f"Writing in {home.root} failed: {error}\nThe published warehouse is unchanged. "
                "A run needs free disk space of the warehouse's size, plus that of the new data."
            ) from error


def publish(copy: Path, home: Home) -> None:
    replay_log(copy)
    # Left by a deleted warehouse, a log would be replayed into this one and ruin it.
    if write_ahead_log(home.database).exists():
        raise SkyhouseError(f"{write_ahead_log(home.database)} belongs to another database. Move it and run again.")
    with copy.open("rb+") as stream:
        os.fsync(stream.fileno())
    copy.replace(home.database)
