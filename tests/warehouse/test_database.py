import os
import subprocess
import sys

import duckdb
import pytest

from skyhouse.flows.pipeline import run_pipeline
from skyhouse.flows.request import RunRequest
from skyhouse.warehouse import database
from skyhouse.warehouse.dbt_build import build_models
from skyhouse.warehouse.errors import SkyhouseError
from skyhouse.warehouse.home import Home
from tests.homes import load


def test_a_newer_warehouse_is_refused_untouched(tmp_path):
    warehouse = load(tmp_path)
    warehouse.execute("update meta.format set version = version + 1")
    before = warehouse.home.database.read_bytes()

    with pytest.raises(SkyhouseError, match="from a newer Skyhouse"):
        run_pipeline(warehouse.home, RunRequest())

    assert warehouse.home.database.read_bytes() == before


def test_plain_dbt_leaves_a_newer_warehouse_alone(tmp_path):
    warehouse = load(tmp_path)
    warehouse.execute("update meta.format set version = version + 1")
    with pytest.raises(SkyhouseError, match=f"these models need format {database.format_version()}"):
        build_models(warehouse.home.database, warehouse.home, "1GB")
    assert warehouse.value("select count(*) from duckdb_tables() where schema_name not in ('raw', 'meta')") == 0


def test_dbt_run_before_the_first_load_says_so_and_does_no_harm(tmp_path):
    home = Home.at(tmp_path)
    with pytest.raises(SkyhouseError, match="load files with `skyhouse run` first"):
        build_models(home.database, home, "1GB")
    assert load(tmp_path).value("from meta.format") == database.format_version()


def test_another_programs_database_is_refused(tmp_path):
    duckdb.connect(tmp_path / "skyhouse.duckdb").execute("create table theirs (id integer)").close()
    with pytest.raises(SkyhouseError, match="not a Skyhouse warehouse"):
        load(tmp_path)


def test_a_path_that_duckdb_would_misread_is_refused(tmp_path):
    with pytest.raises(SkyhouseError, match="question mark"):
        load(tmp_path / "why?")


def test_each_migration_runs_once_and_in_order(tmp_path, monkeypatch):
    released = database.MIGRATIONS
    load(tmp_path)
    steps = ("create table main.steps as select 1 as step", "insert into main.steps values (2)")
    monkeypatch.setattr(database, "MIGRATIONS", (*released, *steps))

    load(tmp_path)
    warehouse = load(tmp_path)

    assert warehouse.rows("from main.steps") == [(1,), (2,)]
    assert warehouse.value("from meta.format") == len(released) + 3


@pytest.mark.slow
def test_every_mart_reads_the_same_in_duckdb_1_4(demo_warehouse):
    old_client = os.environ.get("SKYHOUSE_TEST_OLD_DUCKDB") or pytest.skip("`make test-slow` installs DuckDB 1.4")
    script = """
import sys, duckdb
connection = duckdb.connect(sys.argv[1], read_only=True)
print(duckdb.__version__)
for (mart,) in connection.sql("select table_name from information_schema.tables where table_schema = 'marts' order by 1").fetchall():
    print(mart, connection.sql(f"select count(columns(*)) from marts.{mart}").fetchall())
"""  # noqa: E501

    def counts(**environment):
        command = [sys.executable, "-c", script, demo_warehouse.home.database]
        return subprocess.check_output(command, env=os.environ | environment, text=True).splitlines()

    version, *old = counts(PYTHONPATH=old_client)
    assert version.startswith("1.4.")
    assert old == counts()[1:]
    assert any(line.startswith("sky_minutes") for line in old)
