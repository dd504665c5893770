"""Skyhouse: an analytics warehouse for clouds."""

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

__version__ = "0.1.0"

# These libraries read their switches on import, so they are set before any of them loads.
_TELEMETRY_OFF = {
    "DO_NOT_TRACK": "1",
    "DBT_SEND_ANONYMOUS_USAGE_STATS": "false",
    "GX_ANALYTICS_ENABLED": "false",
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
    "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY": "false",
    "PREFECT_SERVER_UI_SHOW_PROMOTIONAL_CONTENT": "false",
}
for _name, _value in _TELEMETRY_OFF.items():
    os.environ.setdefault(_name, _value)


def connect(home: str | os.PathLike[str] | None = None) -> "DuckDBPyConnection":
    """A read-only connection to the warehouse in `home`, else in `SKYHOUSE_HOME`, else in `./skyhouse-data`.

    It holds up no run, and keeps seeing the data as they were. Connect again to see a later run.
    """
    import duckdb

    from skyhouse.warehouse.database import open_published
    from skyhouse.warehouse.home import Home

    place = Home.at(home and os.fspath(home))
    open_published(place).close()
    # Opened by its path, DuckDB would hand back the file of an earlier run for as long as any connection holds that.
    connection = duckdb.connect(config={"autoinstall_known_extensions": False})
    connection.execute("attach ? as skyhouse (read_only)", [str(place.database)])
    return connection.execute("use skyhouse; detach memory; set search_path = 'main,marts'; set timezone = 'UTC'")
