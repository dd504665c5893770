"""CSV that is safe to open in a spreadsheet."""

import shutil
import tempfile
from pathlib import Path
from typing import BinaryIO

import duckdb


def write_csv(rows: duckdb.DuckDBPyRelation, path: Path) -> None:
    """Text that a spreadsheet would run as a formula gains a leading apostrophe."""
    columns = []
    for position, (name, column_type) in enumerate(zip(rows.columns, rows.types, strict=True), start=1):
        value = f"#{position}"
        if column_type == "varchar":
            is_formula = rf"regexp_matches({value}, '^\s*[=+@-]') and try_cast({value} as double) is null"
            value = f"if({is_formula}, '''' || {value}, {value})"
        columns.append(duckdb.SQLExpression(value).alias(name))
    rows.select(*columns).write_csv(str(path), header=True)


def stream_csv(rows: duckdb.DuckDBPyRelation, stream: BinaryIO) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rows.csv")
        write_csv(rows, path)
        with path.open("rb") as written:
            shutil.copyfileobj(written, stream)
