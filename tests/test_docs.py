"""The README and the manual hold true: their examples run on the demo, and their links lead somewhere."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer

import skyhouse
from skyhouse.flows.cli import app
from skyhouse.warehouse.home import Home
from skyhouse.warehouse.settings.loading import load_settings

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.DOTALL | re.MULTILINE)
PROSE = {path: FENCED.sub("", text) for path, text in PAGES.items()}

# These need a network, a server or data that only the reader has, so they are parsed and never run.
NOT_FOR_THE_DEMO = re.compile(r"^prefect|^skyhouse (fetch|serve|remove|run [^-]|run --site)|SPO|--start 2020|\.\.\.")
WHOLE_RUN = re.compile(r"^skyhouse (run|demo|docs)|dbt ")
RUN_BY_OTHER_TESTS = {
    "dbt build",  # dbt_project/test_plain_dbt.py
    "skyhouse run --study",  # warehouse/report/test_in_browser.py
}


def blocks(language):
    return [
        pytest.param(code, id=f"{path.name}-{number}")
        for path, text in PAGES.items()
        for number, code in enumerate(code for named, code in FENCED.findall(text) if named == language)
    ]


def commands(lines):
    bare = (re.sub(r"\s+# .*", "", line).strip() for line in lines)
    return {line for line in bare if re.match(r"(cd .*)?(\w+=\S+ )?(skyhouse|dbt|prefect) ", line)}


EXAMPLES = commands(line for block in blocks("sh") for line in block.values[0].splitlines())
MENTIONS = commands(" ".join(code.split()) for text in PROSE.values() for code in re.findall(r"`([^`]+)`", text))
# A sentence may name a command and leave out what it must be given.
BARE_NAMES = {command for command in MENTIONS if re.fullmatch(r"skyhouse (fetch|plot|remove|sql( --csv)?)", command)}
RUNNABLE = sorted(
    command
    for command in (EXAMPLES | MENTIONS) - BARE_NAMES - RUN_BY_OTHER_TESTS
    if not NOT_FOR_THE_DEMO.search(command) and f"{command} --no-open" not in EXAMPLES
)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", PROSE[page], re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!\w+://)([^)#]*)#?([^)]*)\)", PROSE[page]):
        target = Path(os.path.normpath(page.parent / path)) if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


@pytest.mark.parametrize("text", blocks("toml"))
def test_settings_are_valid(tmp_path, text):
    home = Home.at(tmp_path)
    home.settings_file.write_text(text, encoding="utf-8")
    load_settings(home)


@pytest.mark.parametrize("query", blocks("sql"))
def test_a_query_answers_on_the_demo(demo_warehouse, query):
    with skyhouse.connect(demo_warehouse.home.root) as connection:
        rows = connection.sql(query.replace("'NYA'", "'XNY'")).fetchall()
    assert any(value is not None for row in rows for value in row[1:])


@pytest.mark.parametrize(
    "command", sorted(command for command in (EXAMPLES | MENTIONS) - BARE_NAMES if command.startswith("skyhouse "))
)
def test_a_command_is_one_that_skyhouse_takes(command):
    words, parser = shlex.split(command)[1:], typer.main.get_command(app)
    while hasattr(parser, "commands") and not words[0].startswith("-"):
        parser = parser.commands[words.pop(0)]
    parser.make_context("skyhouse", words)


@pytest.mark.parametrize(
    "command", sorted(command for command in EXAMPLES | MENTIONS if command.startswith("prefect "))
)
def test_a_command_is_one_that_prefect_takes(command):
    from prefect.cli._app import _app as prefect_parser

    prefect_parser.parse_args(shlex.split(command)[1:], exit_on_error=False)


@pytest.mark.parametrize(
    "command",
    [pytest.param(command, marks=[pytest.mark.slow] if WHOLE_RUN.search(command) else []) for command in RUNNABLE],
)
def test_a_command_runs_on_the_demo(demo_copy, tmp_path, command):
    (tmp_path / "skyhouse-demo").symlink_to(demo_copy.home.root)
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "SKYHOUSE_HOME": str(demo_copy.home.root),
        "DBT_TARGET_PATH": str(tmp_path / "target"),
        "DBT_LOG_PATH": str(tmp_path / "logs"),
        "BROWSER": "true",
    }
    if command.startswith("cd dbt_project"):
        shutil.copytree(ROOT / "dbt_project", tmp_path / "dbt_project")

    done = subprocess.run(command, shell=True, cwd=tmp_path, env=environment, capture_output=True, text=True)

    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout
    for written in re.findall(r"^Wrote (?:.* rows to )?(.*)", done.stdout, re.MULTILINE):
        assert (tmp_path / written).stat().st_size


def test_the_longest_clear_spell_is_the_longest_run_of_clear_minutes(demo_warehouse):
    minutes = demo_warehouse.frame("select time_utc, sky_condition from marts.sky_minutes where station_code = 'XNY'")
    is_clear = minutes.set_index("time_utc").sort_index().asfreq("min")["sky_condition"] == "clear"
    longest_minutes = is_clear.groupby((~is_clear).cumsum()).sum().max()
    _, _, from_the_recipe_on = PAGES[ROOT / "docs/recipes.md"].partition("What were the longest clear spells")
    start, end, _ = demo_warehouse.rows(FENCED.search(from_the_recipe_on)[2])[0]
    assert (end - start).total_seconds() == 60 * longest_minutes


def test_the_notebook_example_fetches_days(demo_warehouse, monkeypatch):
    monkeypatch.setenv("SKYHOUSE_HOME", str(demo_warehouse.home.root))
    names = {}
    exec(dict(FENCED.findall(PAGES[ROOT / "docs/exports.md"]))["python"], names)
    names["warehouse"].close()
    assert names["days"]["start_utc"].nunique() == 28 + 31 + 30
