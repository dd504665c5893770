"""Deleting saved models that the published warehouse no longer refers to."""

import time
from contextlib import suppress

from skyhouse.warehouse.database import Connection
from skyhouse.warehouse.home import Home
from skyhouse.warehouse.model_store import ModelStore

# An interrupted study has folds that no warehouse lists yet, and other runs may come before it is resumed.
_GRACE_S = 14 * 86_400


def sweep_models(connection: Connection, home: Home) -> None:
    listing = """
        select schema_name, '"' || replace(table_name, '"', '""') || '"'
        from duckdb_columns() inner join duckdb_tables() using (schema_name, table_name)
        where schema_name in ('intermediate', 'marts') and column_name = 'model_key'
    """
    in_use = {
        key
        for schema, table in connection.sql(listing).fetchall()
        for (key,) in connection.sql(f"select distinct model_key::varchar from {schema}.{table}").fetchall()
    }
    # The warehouse is published by now. A model that cannot be deleted only takes up room.
    with suppress(OSError):
        recent = {entry.name for entry in home.models.glob("*") if entry.lstat().st_mtime > time.time() - _GRACE_S}
        ModelStore(home.models).sweep(in_use | recent)
