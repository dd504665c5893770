"""The examples in the recipes and on the page about exports run as written."""

import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

import skyhouse
from skyhouse.flows.cli import app

DOCS = Path(__file__).parents[1] / "docs"
RECIPES = dict(re.findall(r"### ([^\n]+).*?```sql\n(.*?)```", (DOCS / "recipes.md").read_text("utf-8"), re.DOTALL))
EXPORTS_PAGE = (DOCS / "exports.md").read_text("utf-8")


@pytest.mark.parametrize("question", RECIPES)
def test_a_recipe_answers_on_the_demo(demo_warehouse, question):
    with skyhouse.connect(demo_warehouse.home.root) as connection:
        rows = connection.sql(RECIPES[question]).fetchall()
    assert any(value is not None for row in rows for value in row[1:])


def test_the_longest_clear_spell_is_the_longest_run_of_clear_minutes(demo_warehouse):
    minutes = demo_warehouse.frame("select time_utc, sky_condition from marts.sky_minutes where station_code = 'XNY'")
    is_clear = minutes.set_index("time_utc").sort_index().asfreq("min")["sky_condition"] == "clear"
    longest_minutes = is_clear.groupby((~is_clear).cumsum()).sum().max()
    start, end, _ = demo_warehouse.rows(RECIPES["What were the longest clear spells of a year?"])[0]
    assert (end - start).total_seconds() == 60 * longest_minutes


@pytest.mark.parametrize("command", re.findall(r"^skyhouse ((?:plot|export) .*)", EXPORTS_PAGE, re.MULTILINE))
def test_an_example_command_writes_its_file(demo_warehouse, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    environment = {"SKYHOUSE_HOME": str(demo_warehouse.home.root)}
    result = CliRunner().invoke(app, shlex.split(command), env=environment, catch_exceptions=False)
    [written] = tmp_path.iterdir()
    assert written.name in result.output


def test_the_notebook_example_fetches_days(demo_warehouse, monkeypatch):
    monkeypatch.setenv("SKYHOUSE_HOME", str(demo_warehouse.home.root))
    names = {}
    exec(re.search(r"```python\n(.*?)```", EXPORTS_PAGE, re.DOTALL)[1], names)
    names["warehouse"].close()
    assert names["days"]["start_utc"].nunique() == 28 + 31 + 30
