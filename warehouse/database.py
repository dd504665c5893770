"""Opening the database file, and keeping its format up to date."""

import re
from pathlib import Path

import duckdb

from skyhouse.warehouse.errors import SkyhouseError
from skyhouse.warehouse.home import Home

Connection = duckdb.DuckDBPyConnection

MIGRATIONS: tuple[str, ...] = ()
"""SQL scripts. The first takes format 1 to format 2, and so on. A new raw table needs none."""

_RAW_TABLES = Path(__file__).with_name("raw_tables")
_OFFLINE = "set autoinstall_known_extensions = false"


def format_version() -> int:
    return len(MIGRATIONS) + 1


def own_raw_tables() -> list[str]:
    """As opposed to any that an analyst has added to the schema."""
    return [name for script in _table_scripts() for name in re.findall(r"table if not exists raw\.(\w+)", script)]


def open_published(home: Home) -> Connection:
    """A read-only connection to the last published warehouse."""
    if not home.database.exists():
        raise SkyhouseError(f"There is no warehouse in {home.root}. Make one with `skyhouse run PATH`, or pass --home.")
    connection = _connect(home.database, read_only=True)
    try:
        _stored_format_version(connection, home.database)
    except SkyhouseError:
        connection.close()
        raise
    return connection


def open_for_writing(database: Path, memory_limit: str) -> Connection:
    """A connection to a warehouse in the current format, created or migrated as needed."""
    if re.search(r"[?\udc80-\udcff]", str(database)):
        raise SkyhouseError(
            "DuckDB cannot write under a path that has a question mark or is not UTF-8. Choose another --home."
        )
    # DuckDB's default storage is closed to 1.x clients.
    connection = _connect(database, storage_compatibility_version="v1.2.0", memory_limit=memory_limit)
    stored_version = _stored_format_version(connection, database)
    connection.begin()
    for migration in MIGRATIONS[stored_version - 1 :]:
        connection.execute(migration)
    connection.execute("create schema if not exists raw; create schema if not exists meta")
    for script in _table_scripts():
        connection.execute(script)
    connection.execute("create or replace table meta.format as select ?::integer as version", [format_version()])
    connection.commit()
    return connection


def replay_log(database: Path) -> None:
    """Fold in the write-ahead log of a writer that died: it holds committed work."""
    if write_ahead_log(database).exists():
        _connect(database).execute("checkpoint").close()


def write_ahead_log(database: Path) -> Path:
    return database.with_name(f"{database.name}.wal")


def damage_error(database: Path, error: Exception) -> SkyhouseError:
    return SkyhouseError(
        f"{database} cannot be read. If it is damaged, restore it, or move it away and load the files again.\n{error}"
    )


def _table_scripts() -> list[str]:
    return [script.read_text(encoding="utf-8") for script in sorted(_RAW_TABLES.glob("*.sql"))]


def _connect(database: Path, read_only: bool = False, **config: str) -> Connection:
    try:
        # Set afterwards, since DuckDB refuses a second connection whose opening configuration differs.
        return duckdb.connect(database, read_only, dict(config)).execute(_OFFLINE)
    except duckdb.Error as error:
        if "Could not set lock" in str(error):
            raise SkyhouseError(
                f"{database} is in use by another program, such as `dbt build` or a client that is not read-only. "
                f"Wait for it or close it, then try again.\n{error}"
            ) from None
        raise damage_error(database, error) from None


def _stored_format_version(connection: Connection, database: Path) -> int:
    try:
        [(version,)] = connection.execute("select version from meta.format").fetchall()
    except duckdb.CatalogException:
        if not connection.execute("from duckdb_tables()").fetchall():  # as dbt leaves it when run too early
            return format_version()
        raise SkyhouseError(f"{database} is not a Skyhouse warehouse. Move it, or choose another --home.") from None
    except duckdb.Error as error:
        raise damage_error(database, error) from None
    if version > format_version():
        raise SkyhouseError(
            f"{database} has format {version}, from a newer Skyhouse; this one reads up to format "
            f"{format_version()}. Upgrade Skyhouse. The file has not been changed."
        )
    return version
