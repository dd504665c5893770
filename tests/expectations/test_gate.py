import importlib
from dataclasses import replace
from pathlib import Path

import duckdb
import pytest

from skyhouse.expectations.checks import Suite, no_rows
from skyhouse.expectations.gate import run_suites
from skyhouse.expectations.suites import all_suites
from skyhouse.flows import pipeline
from skyhouse.flows.request import RunRequest
from skyhouse.warehouse.errors import SkyhouseError

CHECKS = {(suite.name, check.name): replace(suite, checks=(check,)) for suite in all_suites() for check in suite.checks}
BLOCKING = [key for key, suite in CHECKS.items() if suite.checks[0].blocks_publishing]
FAULTS = {
    key: statement
    for path in Path(__file__).with_name("faults").glob("*.py")
    for key, statement in importlib.import_module(f"tests.expectations.faults.{path.stem}").FAULTS.items()
}


def run_with_fault(warehouse, key, monkeypatch):
    """A run whose build step plants a fault."""

    def plant(copy, *_):
        with duckdb.connect(copy) as connection:
            connection.execute(FAULTS[key])

    monkeypatch.setattr(pipeline, "build", plant)
    monkeypatch.setattr(pipeline, "all_suites", lambda: [CHECKS[key]])
    monkeypatch.setattr(pipeline, "report", lambda *_: None)
    return pipeline.run_pipeline(warehouse.home, RunRequest(train=False))


@pytest.mark.parametrize("key", BLOCKING, ids=".".join)
def test_a_planted_fault_leaves_the_old_warehouse(demo_copy, key, monkeypatch):
    before = demo_copy.home.database.read_bytes()
    with pytest.raises(SkyhouseError, match=rf"{key[0]}\.{key[1]}: .* Not so in \d"):
        run_with_fault(demo_copy, key, monkeypatch)
    assert demo_copy.home.database.read_bytes() == before


@pytest.mark.parametrize("key", sorted(FAULTS.keys() - BLOCKING), ids=".".join)
def test_doubtful_data_is_published_with_a_warning(demo_copy, key, monkeypatch):
    run_with_fault(demo_copy, key, monkeypatch)
    assert demo_copy.rows("select suite, check_name from marts.quality_checks where not passed") == [key]


def test_every_check_is_stored_and_the_demo_passes_those_that_block(demo_warehouse):
    stored = demo_warehouse.rows("select suite, check_name, passed from marts.quality_checks")
    assert {(suite, name) for suite, name, _ in stored} == CHECKS.keys()
    assert {(suite, name) for suite, name, passed in stored if passed} >= set(BLOCKING)
    assert demo_warehouse.value("select count(*) from marts.quality_checks where details like '%could not run%'") == 0


def test_a_check_that_cannot_run_fails(demo_warehouse):
    broken = no_rows("broken", "Never runs.", "select no_such_column from {batch}", blocks_publishing=True)
    [result] = run_suites(demo_warehouse.home.database, [Suite("sites", "select * from marts.sites", (broken,))], "1GB")
    assert not result.passed
    assert "no_such_column" in result.details
