"""How a suite is declared. Nothing here imports Great Expectations, which takes seconds."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Check:
    """One expectation. It blocks publishing only for what no input file may cause; doubtful data is a warning."""

    name: str
    description: str
    """What holds when it passes."""
    expectation: str
    """The name of a class in `great_expectations.expectations`."""
    arguments: Mapping[str, Any]
    blocks_publishing: bool


@dataclass(frozen=True)
class Suite:
    name: str
    query: str
    """The rows under test."""
    checks: tuple[Check, ...]


def no_rows(name: str, description: str, query: str, *, blocks_publishing: bool) -> Check:
    """Passes when `query` finds nothing. `{batch}` stands for the suite's rows; the first found are shown to users."""
    return Check(name, description, "UnexpectedRowsExpectation", {"unexpected_rows_query": query}, blocks_publishing)


def unique(*key: str) -> Check:
    # A GROUP BY takes half the time of the built-in expectation.
    columns = ", ".join(key)
    query = f"select {columns}, count(*) as copies from {{batch}} group by {columns} having count(*) > 1"
    return no_rows("unique", f"No two rows have the same {columns}.", query, blocks_publishing=True)


def between(column: str, low: float, high: float) -> Check:
    """NULL passes and NaN fails, since DuckDB sorts NaN above every number."""
    arguments = {"column": column, "min_value": low, "max_value": high}
    description = f"{column} lies between {low} and {high}."
    return Check(f"{column}_in_range", description, "ExpectColumnValuesToBeBetween", arguments, True)


def one_of(column: str, *values: str) -> Check:
    arguments = {"column": column, "value_set": list(values)}
    description = f"{column} is one of {', '.join(values)}."
    return Check(f"{column}_is_known", description, "ExpectColumnValuesToBeInSet", arguments, True)


def finite(*columns: str) -> Check:
    faulty = " or ".join(f"not isfinite({column})" for column in columns)
    query = f"select * from {{batch}} where {faulty}"
    return no_rows("finite", "No value is NaN or infinite.", query, blocks_publishing=True)
