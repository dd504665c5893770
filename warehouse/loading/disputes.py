"""Files that load, and that the build then finds to be from another place than their station."""

from datetime import datetime

from skyhouse.warehouse.database import Connection
from skyhouse.warehouse.loading.deliveries import Delivery
from skyhouse.warehouse.summary import LoadResult


def add_disputes(connection: Connection, result: LoadResult, since_utc: datetime) -> None:
    """Count them as rejected in each run that loads a file of their station."""
    query = """
        select path, member, dispute, seen_at_utc >= $1 from staging.stg_files
        where not is_rejected
        qualify status = 'rejected' and max(seen_at_utc) over (partition by site_codes) >= $1
        order by all
    """
    for path, member, dispute, is_new in connection.execute(query, [since_utc]).fetchall():
        result.rejections.append(f"{Delivery.from_text(path, member)}: {dispute}")
        result.loaded -= is_new
