"""A Prefect server for the length of one command, for users who run none of their own.

Prefect's own temporary server starts only after the client has loaded, keeps a database that a killed run can
leave broken, and outlives its parent. This one starts at once on a new database, and ends when its parent does.
"""

import gc
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from skyhouse.warehouse.errors import SkyhouseError


@contextmanager
def prefect_api() -> Iterator[None]:
    """Within it, flows report to the server of the user's Prefect settings, or else to a temporary one."""
    # The command prints its own summary and errors. Prefect reads this on import.
    os.environ.setdefault("PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL", "CRITICAL")
    from prefect.settings import PREFECT_API_URL, temporary_settings

    if own_url := PREFECT_API_URL.value():
        _require_answer(own_url)
        yield
        return
    # Requests queue on the open socket until the server is ready, so there is nothing to poll.
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/api"
        command = [sys.executable, "-P", "-m", __name__, str(listener.fileno())]
        server = subprocess.Popen(command, stdin=subprocess.PIPE, pass_fds=[listener.fileno()], start_new_session=True)
    os.environ["no_proxy"] = ",".join(
        filter(None, [os.environ.get("no_proxy", os.environ.get("NO_PROXY")), "127.0.0.1"])
    )
    with server, temporary_settings({PREFECT_API_URL: url, "PREFECT_API_REQUEST_TIMEOUT": 180}):
        try:
            yield
        finally:
            _drain_workers()


def _require_answer(url: str) -> None:
    from prefect import get_client

    with get_client(sync_client=True) as client:
        if client.api_healthcheck():
            host = urlsplit(url).hostname  # The whole address may hold a password.
            raise SkyhouseError(f"No Prefect server answers at {host}. Start it, or unset PREFECT_API_URL.")


def _drain_workers() -> None:
    from prefect.events.worker import EventsWorker
    from prefect.logging.handlers import APILogWorker

    APILogWorker.drain_all()
    EventsWorker.drain_all()


def _serve(descriptor: int, folder: str) -> None:
    os.environ |= {
        "PREFECT_HOME": folder,
        "PREFECT_SERVER_DATABASE_CONNECTION_URL": f"sqlite+aiosqlite:///{folder}/prefect.db",
        "PREFECT_SERVER_DATABASE_MIGRATE_ON_START": "false",
        "PREFECT_SERVER_REGISTER_BLOCKS_ON_START": "false",
        "PREFECT_SERVER_UI_ENABLED": "false",
    }
    gc.disable()  # Loading the server creates millions of lasting objects, and collecting among them is slow.
    import uvicorn
    from prefect.server.api.server import create_app

    app = create_app(ephemeral=True, final=True)
    _create_tables(f"{folder}/prefect.db")
    gc.freeze()
    gc.enable()
    uvicorn.Server(uvicorn.Config(app, log_level="critical")).run([socket.socket(fileno=descriptor)])


def _create_tables(database: str) -> None:
    """From Prefect's own table definitions. Replaying its migrations instead would take three seconds."""
    import sqlalchemy
    from prefect.server.database import provide_database_interface
    from sqlalchemy.schema import CreateIndex, CreateTable

    with sqlalchemy.create_engine(f"sqlite:///{database}").begin() as connection:
        for table in provide_database_interface().Base.metadata.tables.values():
            connection.execute(CreateTable(table))
            for index in table.indexes:
                if index.unique:
                    connection.execute(CreateIndex(index, if_not_exists=True))


def _end_with_parent(folder: str) -> None:
    os.read(sys.stdin.fileno(), 1)  # returns when the parent closes the pipe, or dies
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="skyhouse-prefect-") as scratch:
        threading.Thread(target=_end_with_parent, args=[scratch], daemon=True).start()
        _serve(int(sys.argv[1]), scratch)
