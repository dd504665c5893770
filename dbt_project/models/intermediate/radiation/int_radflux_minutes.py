import pyarrow as pa

from skyhouse.python_models.radflux import tables
from skyhouse.warehouse.modelling import Partition, Rows, stored_settings, stream_partitions
from skyhouse.warehouse.workers import CORES


def model(dbt, session):  # type: ignore[no-untyped-def]
    dbt.ref("int_station_years")
    minutes = Rows(session, dbt.ref("int_screened_minutes"))
    sun = Rows(session, dbt.ref("int_sun_grid"))
    options = stored_settings(session).radflux.options()

    def retrieve(year: Partition) -> pa.Table:
        code, start, end = year["station_code"], year["context_start_utc"], year["context_end_utc"]
        return tables.retrieve_year(
            minutes.fetch("station_code = ? and time_utc >= ? and time_utc < ?", code, start, end),
            sun.fetch("station_code = ? and year = ?", code, year["year"], order_by="time_utc"),
            year["year"],
            year["longitude"],
            options,
        )

    return stream_partitions(session, tables.output_schema(minutes.fetch("false").schema), retrieve, threads=CORES)
