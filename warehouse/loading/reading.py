"""Offering one file to the readers. Nothing here touches the database, so it can run anywhere."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace

import pyarrow as pa

from skyhouse.warehouse.errors import RejectedFileError, UnplacedFileError
from skyhouse.warehouse.loading.deliveries import Delivery
from skyhouse.warehouse.readers.contract import InputFile, ReadContext, Reader, Reading
from skyhouse.warehouse.readers.registry import READERS
from skyhouse.warehouse.settings import Settings

READERS_BY_FORMAT = {reader.format: reader for reader in READERS}


@dataclass(frozen=True)
class Task:
    delivery: Delivery
    sha256: str | None
    site_option: str | None = None


@dataclass(frozen=True)
class Outcome:
    """A reading, or the problem that prevented one."""

    task: Task
    format: str | None = None
    reading: Reading | None = None
    problem: str | None = None
    is_unplaced: bool = False


def read_task(context: ReadContext, schemas: Mapping[str, pa.Schema], task: Task) -> Outcome:
    """Never raises for a bad file: one file must not stop the others."""
    context = replace(context, site_option=task.site_option)
    file_format = None
    try:
        file = task.delivery.unpack()
        reader = _reader_of(file, context)
        file_format = reader.format
        reading = reader.read(file, context)
        tables = {name: _conformed(table, schemas[name]) for name, table in reading.tables.items() if table.num_rows}
        if task.delivery.sha256() != task.sha256:
            raise RejectedFileError("it changed while being read; run again once it is complete")
        return Outcome(task, file_format, replace(reading, tables=tables, series=reading.series or file.name))
    except RejectedFileError as error:
        return Outcome(task, file_format, problem=str(error), is_unplaced=isinstance(error, UnplacedFileError))
    except Exception as error:
        problem = f"its reader failed ({type(error).__name__}: {error}); if the file is whole, please report this"
        return Outcome(task, file_format, problem=problem)


def reading_digest(reader: Reader, settings: Settings) -> str:
    """Changes when the same bytes might give other rows."""
    used = settings.model_dump_json(include=set(reader.settings_used))
    return hashlib.sha256(f"{reader.version} {used}".encode()).hexdigest()[:16]


def _reader_of(file: InputFile, context: ReadContext) -> Reader:
    if not file.head.strip():
        raise RejectedFileError("the file is empty; download it again or take it away", line=1)
    for reader in READERS:
        if reader.recognises(file, context):
            return reader
    if file.head.lstrip().lower().startswith((b"<!doctype html", b"<html")):
        raise RejectedFileError("a web page, perhaps a login or error page, and not data; download it again", line=1)
    raise RejectedFileError(
        "not recognised as any format that Skyhouse reads (docs/sources.md lists them); "
        "a station's own CSV needs a [csv_stations] table in skyhouse.toml",
        line=1,
    )


def _conformed(table: pa.Table, schema: pa.Schema) -> pa.Table:
    """In the raw table's own shape, so that a fault shows now and not when many files are written together."""
    columns = {field.name: pa.nulls(table.num_rows, field.type) for field in schema}
    return pa.table(columns | dict(zip(table.column_names, table.columns, strict=True))).cast(schema)
