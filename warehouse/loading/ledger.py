"""The record of every file seen. It is small, so a load holds it in memory and writes it back whole."""

from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from typing import Any

import pyarrow as pa

from skyhouse.warehouse.database import Connection
from skyhouse.warehouse.loading.deliveries import Delivery
from skyhouse.warehouse.readers.contract import Position


def now_utc() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


@dataclass
class Entry:
    """A row of `raw.source_files`."""

    file_id: int
    arrival: int
    file_name: str
    path: str
    member: str
    sha256: str | None
    is_rejected: bool
    message: str | None = None
    format: str | None = None
    precedence: int | None = None
    read_with: str | None = None
    site_option: str | None = None
    series: str | None = None
    edition: int | None = None
    is_simulated: bool | None = None
    credit: str | None = None
    seen_at_utc: datetime = field(default_factory=now_utc)

    @property
    def delivery(self) -> Delivery:
        return Delivery.from_text(self.path, self.member)


class Ledger:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        entries = [Entry(**row) for row in self._rows("source_files")]
        self.loaded = {entry.sha256: entry for entry in entries if not entry.is_rejected}
        self.rejected = {entry.delivery: entry for entry in entries if entry.is_rejected}
        self.seen = {Delivery.from_text(row["path"], row["member"]): row["sha256"] for row in self._rows("seen_paths")}
        self.removed = {row["sha256"]: row for row in self._rows("removed_files")}
        self.removed_sites = self._rows("removed_sites")
        self.positions: dict[int, tuple[Position, ...]] = {}
        for row in self._rows("file_positions"):
            file_id = row.pop("file_id")
            self.positions[file_id] = (*self.positions.get(file_id, ()), Position(**row))
        self._last_number = max((max(entry.file_id, entry.arrival) for entry in entries), default=0)

    def next_number(self) -> int:
        """For a file id or an arrival."""
        self._last_number += 1
        return self._last_number

    def restore_sites(self, sha256: str | None) -> bool:
        """Forget which sites were removed from a file. Returns whether any were."""
        count = len(self.removed_sites)
        self.removed_sites = [removal for removal in self.removed_sites if removal["sha256"] != sha256]
        return len(self.removed_sites) < count

    def save(self) -> None:
        self._replace("source_files", [asdict(entry) for entry in (*self.loaded.values(), *self.rejected.values())])
        self._replace("removed_files", list(self.removed.values()))
        self._replace("removed_sites", self.removed_sites)
        self._replace(
            "seen_paths",
            [{"path": seen.path_text, "member": seen.member, "sha256": sha256} for seen, sha256 in self.seen.items()],
        )
        self._replace(
            "file_positions",
            [{"file_id": file_id, **asdict(one)} for file_id, stated in self.positions.items() for one in stated],
        )

    def _rows(self, table: str) -> list[dict[str, Any]]:
        return self._connection.table(f"raw.{table}").to_arrow_table().to_pylist()

    def _replace(self, table: str, rows: list[dict[str, Any]]) -> None:
        self._connection.execute(f"delete from raw.{table}")
        schema = self._connection.table(f"raw.{table}").to_arrow_table().schema
        self._connection.from_arrow(pa.Table.from_pylist(rows, schema)).insert_into(f"raw.{table}")
