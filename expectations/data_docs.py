"""Great Expectations' Data Docs, drawn from the stored results of the latest checks.

Its renderers draw the content. Its page frame is left out, since that loads scripts and a tracking image from the web.
"""

import json
from html import escape
from pathlib import Path
from typing import Any

from great_expectations.core.expectation_validation_result import ExpectationValidationResultSchema
from great_expectations.render.renderer.content_block import ValidationResultsTableContentBlockRenderer
from great_expectations.render.view import DefaultJinjaComponentView

from skyhouse.warehouse.database import open_published
from skyhouse.warehouse.errors import SkyhouseError
from skyhouse.warehouse.home import Home

_LATEST_RESULTS = """
    select
        suite,
        format('Run {}, {} UTC', run_id, date_trunc('second', finished_at_utc)),
        list(result_json order by passed, check_name),
        list(concat_ws(' ', description, details) order by check_name) filter (not passed)
    from meta.check_results join meta.runs using (run_id)
    where run_id = (select max(run_id) from meta.check_results)
    group by suite, run_id, finished_at_utc
    order by bool_and(passed), suite
"""
_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width">
<title>Skyhouse Data Docs</title>
<style>
  body { font: 15px/1.4 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem }
  summary { cursor: pointer; font-weight: bold; padding: .4rem 0 }
  table { border-collapse: collapse; width: 100% }
  th, td { border-top: 1px solid #ddd; padding: .3rem .6rem; text-align: left; vertical-align: top }
  .fas { font-style: normal; font-weight: bold }
  .fas.text-success::before { content: "passed"; color: #0072b2 }
  .fas.text-danger::before, .fas.text-warning::before { content: "failed"; color: #d55e00 }
</style>
<h1>Data Docs</h1>
"""


def write_data_docs(home: Home) -> Path:
    with open_published(home) as connection:
        suites = connection.execute(_LATEST_RESULTS).fetchall()
    if not suites:
        raise SkyhouseError(f"The warehouse in {home.root} has not been checked yet. `skyhouse run` checks it.")
    parts = [_HEAD, f"<p>{suites[0][1]}. A failure here is a warning: a graver one stops a run from publishing.</p>"]
    parts += [_section(suite, stored, failures or []) for suite, _, stored, failures in suites]
    page = home.work_folder / "docs" / "checks.html"
    page.parent.mkdir(parents=True, exist_ok=True)
    page.write_text("\n".join(parts), encoding="utf-8")
    return page


def _section(suite: str, stored: list[str], failures: list[str]) -> str:
    results = [ExpectationValidationResultSchema().load(json.loads(text)) for text in stored]
    for result in results:
        # The renderer does not escape users' text, so it gets only the numbers. The cases follow its table.
        result.result = {name: value for name, value in result.result.items() if isinstance(value, int | float)}
    block: Any = ValidationResultsTableContentBlockRenderer.render(results)
    table = DefaultJinjaComponentView().render({"content_block": block.to_json_dict()})
    summary = f"<summary>{escape(suite)}: {len(stored) - len(failures)} of {len(stored)} passed</summary>"
    cases = "".join(f"<li>{escape(failure)}</li>" for failure in failures)
    return f"<details {'open' if failures else ''}>{summary}{table}<ul>{cases}</ul></details>"
