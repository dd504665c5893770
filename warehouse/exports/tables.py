"""Any mart as Parquet or CSV, under its own column names."""

import shutil
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from duckdb import CaseExpression, ColumnExpression, ConstantExpression, StarExpression

from skyhouse.warehouse import csv_output
from skyhouse.warehouse.exports.provenance import Provenance
from skyhouse.warehouse.exports.selection import BATCH_ROWS, Selection
from skyhouse.warehouse.simulated_mark import SIMULATED_MARK


def write_parquet(selection: Selection, provenance: Provenance, path: Path) -> None:
    fields = [
        field.with_metadata({"description": selection.descriptions[field.name]})
        for field in selection.rows.limit(0).to_arrow_table().schema
    ]
    with pq.ParquetWriter(path, pa.schema(fields, provenance.attributes), compression="zstd") as writer:
        for piece in selection.pieces():
            for batch in piece.to_arrow_reader(BATCH_ROWS):
                writer.write_batch(batch)


def write_csv(selection: Selection, provenance: Provenance, path: Path) -> None:
    """CSV has no place for metadata, so simulated rows say what they are in a last column."""
    columns = [StarExpression()]
    if selection.station_column and provenance.simulated_stations:
        codes = map(ConstantExpression, provenance.simulated_stations)
        is_simulated = ColumnExpression(selection.station_column).isin(*codes)
        columns.append(CaseExpression(is_simulated, ConstantExpression(SIMULATED_MARK)).alias("simulated"))
    piece_path = path.with_name("piece.csv")
    with path.open("wb") as whole:
        for piece in selection.pieces():
            csv_output.write_csv(piece.select(*columns), piece_path)
            with piece_path.open("rb") as written:
                if whole.tell():
                    written.readline()
                shutil.copyfileobj(written, whole)
