"""Where the work runs. These settings never change a result."""

from pydantic import Field

from skyhouse.warehouse.settings.section import Section


class Compute(Section):
    """The `[compute]` table."""

    memory_limit: str = Field(default="1500MB", pattern=r"^\d+(\.\d+)? ?[MG]i?B$")
    """For DuckDB, which spills to disk beyond it."""
    dask_scheduler: str | None = None
    """The address of a cluster that parses files and trains folds, as in "tcp://127.0.0.1:8786"."""
