"""Deleting saved models that the published warehouse no longer refers to."""

from skyhouse.warehouse.database import Connection
from skyhouse.warehouse.home import Home
from skyhouse.warehouse.model_store import ModelStore


def sweep_models(connection: Connection, home: Home) -> None:
    listing = "select table_name from duckdb_columns() where schema_name = 'marts' and column_name = 'model_key'"
    keys = {
        key
        for (mart,) in connection.sql(listing).fetchall()
        for (key,) in connection.table(f'marts."{mart}"').select("model_key").distinct().fetchall()
    }
    ModelStore(home.models).sweep(keys)
