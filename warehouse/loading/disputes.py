"""Files that load, and that the build then finds to be from another place than their station."""

from datetime import datetime

import duckdb

from skyhouse.warehouse.database import Connection
from skyhouse.warehouse.loading.deliveries import Delivery
from skyhouse.warehouse.summary import LoadResult


def disputed_checksums(connection: Connection) -> set[str | None]:
    """As of the last build, if there was one. No other rejected file has rows."""
    try:
        query = connection.sql("select sha256 from marts.source_files where status = 'rejected' and row_count > 0")
    except duckdb.CatalogException:
        return set()
    return {sha256 for (sha256,) in query.fetchall()}


def add_disputes(connection: Connection, result: LoadResult, since_utc: datetime) -> None:
    """Count them as rejected in the run that sets them aside, whatever the cause, and in each that is given them."""
    query = """
        select path, member, sha256, dispute, seen_at_utc >= ? from staging.stg_files
        where status = 'rejected' and not is_rejected order by all
    """
    for path, member, sha256, dispute, was_read_now in connection.execute(query, [since_utc]).fetchall():
        result.loaded -= was_read_now
        if sha256 not in result.old_disputes:
            result.rejections.append(f"{Delivery.from_text(path, member)}: {dispute}")
