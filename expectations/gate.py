"""Running the suites with Great Expectations, inside DuckDB."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import duckdb
import duckdb_engine
import great_expectations as gx
from great_expectations.data_context.types.base import ProgressBarsConfig
from sqlalchemy.dialects import registry

from skyhouse.expectations.checks import Check, Suite
from skyhouse.expectations.results import CheckResult

_ROWS_SHOWN = 5


class ReadOnlyDialect(duckdb_engine.Dialect):
    """Without transactions: Great Expectations fetches rows after its rollback, by when DuckDB has dropped them."""

    supports_statement_cache = False

    def do_begin(self, connection: Any) -> None:
        pass

    def do_commit(self, connection: Any) -> None:
        pass

    def do_rollback(self, connection: Any) -> None:
        pass


registry.register("duckdb.gx", __name__, ReadOnlyDialect.__name__)


def run_suites(
    database: Path,
    suites: Sequence[Suite],
    memory_limit: str,
    on_suite: Callable[[str, int, int], None] = lambda name, done, total: None,
) -> list[CheckResult]:
    context = gx.get_context(mode="ephemeral")
    context.variables.progress_bars = ProgressBarsConfig(globally=False)
    config: dict[str, Any] = {"autoinstall_known_extensions": False, "memory_limit": memory_limit}
    # The path stays out of the URL, where characters such as ? and $ have a meaning.
    source = context.data_sources.add_sql(  # type: ignore[call-arg]
        "warehouse",
        connection_string="duckdb+gx://",
        kwargs={"creator": lambda: duckdb_engine.ConnectionWrapper(duckdb.connect(database, True, config))},
    )
    results = []
    try:
        for done, suite in enumerate(suites):
            on_suite(suite.name, done, len(suites))
            results += _run_suite(source, suite)
    finally:
        source.get_execution_engine().close()
        source.get_engine().dispose()
    return results


def _run_suite(source: Any, suite: Suite) -> list[CheckResult]:
    # Query assets, because table assets lose their schema.
    asset = source.add_query_asset(suite.name, query=suite.query)
    batch = asset.add_batch_definition_whole_table("whole").get_batch()
    checks = {check.name: check for check in suite.checks}
    expectations = [
        getattr(gx.expectations, check.expectation)(
            **check.arguments,
            description=check.description,
            severity="critical" if check.blocks_publishing else "warning",
            meta={"check": check.name},
        )
        for check in suite.checks
    ]
    validation = batch.validate(gx.ExpectationSuite(suite.name, expectations), result_format="COMPLETE")
    return [_result(suite, checks[one.expectation_config.meta["check"]], one) for one in validation.results]


def _result(suite: Suite, check: Check, validation: Any) -> CheckResult:
    return CheckResult(
        suite=suite.name,
        check_name=check.name,
        description=check.description,
        blocks_publishing=check.blocks_publishing,
        passed=bool(validation.success),
        details=None if validation.success else _details(validation),
        result_json=json.dumps(validation.to_json_dict()),
    )


def _details(validation: Any) -> str:
    found = validation.result
    if not found:
        errors = [error["exception_message"] for error in validation.exception_info.values()]
        return f"The check could not run: {errors[0]}"
    rows = found.get("details", {}).get("unexpected_rows")
    if rows is None:
        count, examples = (
            found.get("unexpected_count"),
            [str(value) for value in found.get("partial_unexpected_list", [])],
        )
    else:
        count, examples = found["observed_value"], [", ".join(f"{k} {v}" for k, v in row.items()) for row in rows]
    if count is None:
        return f"Found {found['observed_value']}."
    return f"Not so in {count:,}: {'; '.join(examples[:_ROWS_SHOWN])}{'; …' if count > _ROWS_SHOWN else '.'}"
