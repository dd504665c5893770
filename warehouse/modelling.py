"""What dbt Python models need from the warehouse: settings, input rows, and a way to stream results."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa

from skyhouse.warehouse.database import Connection
from skyhouse.warehouse.home import Home
from skyhouse.warehouse.settings.stored import stored_settings
from skyhouse.warehouse.workers import map_on_threads

__all__ = ["Partition", "Rows", "as_arrays", "as_table", "models_folder", "stored_settings", "stream_partitions"]

Partition = dict[str, Any]
"""One row of the model that lists the partitions."""


class Rows:
    """A `dbt.ref()` that may be read from any thread, and while results are being written."""

    def __init__(self, session: Connection, relation: duckdb.DuckDBPyRelation) -> None:
        self._session = session
        self._query = relation.sql_query()

    def fetch(self, where: str = "true", *values: object, columns: str = "*", order_by: str = "") -> pa.Table:
        """As in `fetch("site_code = ?", code, order_by="time_utc")`."""
        ordering = f"order by {order_by}" if order_by else ""
        with self._session.cursor() as cursor:
            query = f"select {columns} from ({self._query}) where {where} {ordering}"
            return cursor.sql(query, params=values).to_arrow_table()


def stream_partitions(
    session: Connection, schema: pa.Schema, compute: Callable[[Partition], pa.Table | None], threads: int = 1
) -> pa.RecordBatchReader:
    """The result of a `partitioned` model. `compute` sees only the partitions that are out of date."""
    pending = session.sql("select * from meta.pending_partitions order by partition_number").to_arrow_table()

    def batches() -> Iterator[pa.RecordBatch]:
        for table in map_on_threads(compute, pending.to_pylist(), threads):
            if table is not None:
                yield from table.select(schema.names).cast(schema).to_batches()

    return pa.RecordBatchReader.from_batches(schema, batches())


def as_arrays(table: pa.Table) -> dict[str, np.ndarray]:
    """Columns as NumPy arrays, with NaN for a NULL number."""
    return {name: table[name].to_numpy() for name in table.column_names}


def as_table(columns: Mapping[str, Any], **constants: object) -> pa.Table:
    """Arrays or lists as a table, with NULL for NaN, and each constant repeated on every row."""
    table = pa.table({name: pa.array(values, from_pandas=True) for name, values in columns.items()})
    for name, value in constants.items():
        table = table.append_column(name, pa.repeat(pa.scalar(value, from_pandas=True), table.num_rows))
    return table


def models_folder(session: Connection) -> Path:
    query = "select path from duckdb_databases() where database_name = current_database()"
    [(database,)] = session.execute(query).fetchall()
    return Home.of_database(Path(database)).models
