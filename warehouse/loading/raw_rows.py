"""The tables of measurements in schema `raw`: those with a file, a place and a time."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import pyarrow as pa

from skyhouse.warehouse.database import Connection, own_raw_tables

# An insert has a fixed cost, and DuckDB compresses whole row groups on all cores.
_BATCH_BYTES = 96 * 2**20


class RawRows:
    """Writes in batches, and keeps `raw.file_spans` in step."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._waiting: dict[str, list[pa.Table]] = defaultdict(list)
        self._waiting_bytes = 0
        self.schemas = {name: self._schema(name, required) for name, required in measurement_tables(connection).items()}
        """Without `file_id`."""

    def add(self, file_id: int, tables: Mapping[str, pa.Table]) -> None:
        for name, table in tables.items():
            self._waiting[name].append(table.append_column("file_id", pa.repeat(file_id, table.num_rows)))
            self._waiting_bytes += table.nbytes
        if self._waiting_bytes > _BATCH_BYTES:
            self.flush()

    def flush(self) -> None:
        for name, tables in self._waiting.items():
            self._connection.register("new_rows", pa.concat_tables(tables))
            self._connection.execute(f"""
                insert into raw.{name} by name select * from new_rows;
                insert into raw.file_spans
                select
                    file_id, '{name}', {self._place_column(name)}, min(time_utc), max(time_utc), count(*),
                    sum(hash({", ".join(f'"{column}"' for column in self.schemas[name].names)}))
                from new_rows
                group by file_id, {self._place_column(name)}, date_trunc('month', time_utc)
            """)
            self._connection.unregister("new_rows")
        self._waiting.clear()
        self._waiting_bytes = 0

    def delete_files(self, file_ids: Sequence[int]) -> None:
        for name in (*self.schemas, "file_spans"):
            self._connection.execute(f"delete from raw.{name} where file_id in (select unnest(?))", [file_ids])

    def keep_extents(self, file_ids: Sequence[int]) -> None:
        query = """
            insert into raw.former_extents
            select sha256, min(first_time_utc), max(last_time_utc), list_sort(list(distinct site_code))
            from raw.file_spans inner join raw.source_files using (file_id)
            where file_id in (select unnest(?))
            group by sha256
            except from raw.former_extents
        """
        self._connection.execute(query, [file_ids])

    def delete_site(self, site_code: str, file_ids: Sequence[int]) -> None:
        places = {name: self._place_column(name) for name in self.schemas}
        for name, column in (places | {"file_spans": "site_code"}).items():
            query = f"delete from raw.{name} where {column} = ? and file_id in (select unnest(?))"
            self._connection.execute(query, [site_code, file_ids])

    def _place_column(self, name: str) -> str:
        return "site_code" if "site_code" in self.schemas[name].names else "station_code"

    def _schema(self, name: str, required: Sequence[str]) -> pa.Schema:
        empty = self._connection.sql(f"select * exclude (file_id) from raw.{name} limit 0").to_arrow_table()
        return pa.schema(field.with_nullable(field.name not in required) for field in empty.schema)


def measurement_tables(connection: Connection) -> dict[str, list[str]]:
    """Each table's name, with its columns that may not be NULL."""
    query = """
        select table_name, list(column_name) filter (not is_nullable) as required
        from duckdb_columns()
        where schema_name = 'raw' and list_contains(?, table_name)
        group by table_name
        having list_has_all(list(column_name), ['file_id', 'time_utc'])
        order by table_name
    """
    return dict(connection.execute(query, [own_raw_tables()]).fetchall())
