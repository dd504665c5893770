import re
import webbrowser
from html import escape

import pytest
from typer.testing import CliRunner

from skyhouse.expectations.checks import Suite, no_rows, one_of
from skyhouse.expectations.data_docs import write_data_docs
from skyhouse.expectations.gate import run_suites
from skyhouse.expectations.results import store_results
from skyhouse.flows.cli import app
from skyhouse.warehouse.database import open_for_writing
from skyhouse.warehouse.errors import SkyhouseError


def test_every_check_is_shown_on_a_page_that_loads_nothing(demo_copy, monkeypatch):
    monkeypatch.setattr(webbrowser, "open", pytest.fail)
    words = ["docs", "checks", "--no-open", "--home", str(demo_copy.home.root)]
    CliRunner().invoke(app, words, catch_exceptions=False)
    html = (demo_copy.home.work_folder / "docs" / "checks.html").read_text(encoding="utf-8")
    passed, total = demo_copy.rows("select count_if(passed), count(*) from marts.quality_checks")[0]
    assert len(re.findall(r'<i class="fas [^"]*"', html)) == total
    assert len(re.findall(r'<i class="fas [^"]*text-success"', html)) == passed
    assert "Each month has longwave for at least" in html
    assert not re.search("<script|src=|href=", html)


def test_failing_values_are_shown_as_text(demo_copy):
    checks = (one_of("name", "a"), no_rows("none", "There is none.", "select * from {batch}", blocks_publishing=False))
    results = run_suites(demo_copy.home.database, [Suite("planted", "select '<b>$x</b>' as name", checks)], "500MB")
    with open_for_writing(demo_copy.home.database, "500MB") as connection:
        store_results(connection, 1, results)
    html = write_data_docs(demo_copy.home).read_text(encoding="utf-8")
    assert "planted: 0 of 2 passed" in html
    assert escape("<b>$x</b>") in html
    assert "<b>" not in html


def test_an_unchecked_warehouse_says_so(demo_copy):
    demo_copy.execute("delete from meta.check_results")
    with pytest.raises(SkyhouseError, match="not been checked"):
        write_data_docs(demo_copy.home)
