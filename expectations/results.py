"""What the checks found, as stored in `meta.check_results`."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass

from skyhouse.warehouse.database import Connection
from skyhouse.warehouse.errors import SkyhouseError


@dataclass(frozen=True)
class CheckResult:
    suite: str
    check_name: str
    description: str
    blocks_publishing: bool
    passed: bool
    details: str | None
    result_json: str


def store_results(connection: Connection, run_id: int, results: Sequence[CheckResult]) -> None:
    rows = [(run_id, *astuple(result)) for result in results]
    connection.begin()
    connection.executemany("insert into meta.check_results values (?, ?, ?, ?, ?, ?, ?, ?)", rows)
    connection.commit()


def refuse_blocking_failures(results: Sequence[CheckResult]) -> None:
    failures = [result for result in results if result.blocks_publishing and not result.passed]
    if failures:
        listed = "\n".join(f"  {one.suite}.{one.check_name}: {one.description} {one.details}" for one in failures)
        raise SkyhouseError(
            f"The new warehouse failed its checks, so the published one is unchanged.\n{listed}\n"
            "No input file should cause this. If the tables were not edited by hand, please report it."
        )
