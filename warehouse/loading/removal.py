"""Taking files or a whole station out of the warehouse, on purpose."""

import os
from collections.abc import Sequence
from pathlib import Path

from skyhouse.warehouse.database import Connection
from skyhouse.warehouse.errors import SkyhouseError
from skyhouse.warehouse.loading.deliveries import Delivery
from skyhouse.warehouse.loading.ledger import Entry, Ledger, now_utc
from skyhouse.warehouse.loading.raw_rows import RawRows


def remove(connection: Connection, files: Sequence[str], site_codes: Sequence[str]) -> list[str]:
    """Remove files by name, checksum or path, and sites by code. Returns a note on each."""
    ledger, rows = Ledger(connection), RawRows(connection)
    entries = [*ledger.loaded.values(), *ledger.rejected.values()]
    doomed = [entry for name in files for entry in _entries_named(name, entries)]
    notes = [f"Removed {entry.delivery}." for entry in doomed]
    for code in site_codes:
        query = "select file_id, bool_and(site_code = $1) from raw.file_spans group by 1 having bool_or(site_code = $1)"
        holds_nothing_else = dict(connection.execute(query, [code]).fetchall())
        if not holds_nothing_else:
            raise SkyhouseError(f"There is no station or site {code!r}; `skyhouse status` lists them.")
        doomed += [entry for entry in entries if holds_nothing_else.get(entry.file_id)]
        shared = [entry for entry in entries if holds_nothing_else.get(entry.file_id) is False]
        rows.delete_site(code, [entry.file_id for entry in shared])
        ledger.removed_sites += [{"sha256": entry.sha256, "site_code": code} for entry in shared]
        notes.append(f"Removed {code}, which had rows from {len(holds_nothing_else)} files.")

    rows.delete_files([entry.file_id for entry in doomed])
    for entry in doomed:
        if entry.is_rejected:
            ledger.rejected.pop(entry.delivery, None)
        else:
            ledger.loaded.pop(entry.sha256, None)
            ledger.positions.pop(entry.file_id, None)
        if entry.sha256:
            removal = {"sha256": entry.sha256, "file_name": entry.file_name, "removed_at_utc": now_utc()}
            ledger.removed[entry.sha256] = removal
    ledger.save()
    return notes


def _entries_named(name: str, entries: list[Entry]) -> list[Entry]:
    named = [entry for entry in entries if name in (entry.file_name, entry.sha256)]
    path = Delivery(Path(os.path.abspath(name))).path_text  # noqa: PTH100  (as the loader spells it)
    if not named and (at_path := [entry for entry in entries if entry.path == path]):
        return at_path
    checksums = {entry.sha256 for entry in named}
    if not named:
        raise SkyhouseError(f"No file has the name, checksum or path {name!r}; marts.source_files lists them.")
    if len(checksums) > 1:
        choices = "\n".join(f"  {entry.sha256}  {entry.delivery}, seen {entry.seen_at_utc:%Y-%m-%d}" for entry in named)
        raise SkyhouseError(
            f"{len(checksums)} files are named {name!r}. Give a checksum, or a path for all its versions:\n{choices}"
        )
    return named
