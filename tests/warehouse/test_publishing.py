import resource
import subprocess
import sys
from contextlib import contextmanager

import duckdb
import pytest

from skyhouse.warehouse.database import open_published, write_ahead_log
from skyhouse.warehouse.errors import SkyhouseError
from skyhouse.warehouse.publishing import working_copy
from tests.homes import load


@pytest.fixture
def warehouse(tmp_path):
    warehouse = load(tmp_path)
    warehouse.execute("create table main.edition as select 'old' as name")
    return warehouse


def publish_new_edition(home):
    with working_copy(home) as copy:
        with duckdb.connect(copy.database) as connection:
            connection.execute("update main.edition set name = 'new'")
        copy.publish()
        with open_published(home) as connection:
            assert connection.sql("from main.edition").fetchall() == [("new",)]


@contextmanager
def other_program(database, read_only):
    """A function that runs a query in another process, which holds the file open."""
    script = f"""
import sys, duckdb
connection = duckdb.connect(sys.argv[1], read_only={read_only})
for query in sys.stdin:
    print(connection.execute(query).fetchall(), flush=True)
"""
    command = [sys.executable, "-c", script, database]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as process:

        def ask(query):
            print(query, file=process.stdin)
            return process.stdout.readline().strip()

        ask("select 1")
        try:
            yield ask
        finally:
            process.kill()


def test_an_analyst_keeps_reading_through_a_publication(warehouse):
    with other_program(warehouse.home.database, read_only=True) as ask:
        publish_new_edition(warehouse.home)
        assert ask("from main.edition") == "[('old',)]"
        assert warehouse.value("from main.edition") == "new"


def test_a_writer_is_refused_clearly_and_its_work_survives_its_death(warehouse):
    with other_program(warehouse.home.database, read_only=False) as ask:
        ask("create table main.mine as select 42")
        with pytest.raises(SkyhouseError, match="in use by another program"):
            publish_new_edition(warehouse.home)
    assert write_ahead_log(warehouse.home.database).exists()

    publish_new_edition(warehouse.home)

    assert warehouse.rows("from main.mine, main.edition") == [(42, "new")]


def test_a_run_keeps_out_other_runs_and_writers(warehouse):
    with working_copy(warehouse.home) as copy:
        with pytest.raises(SkyhouseError, match="Another Skyhouse run"):
            publish_new_edition(warehouse.home)
        assert copy.database.exists()
        script = "import sys, duckdb; duckdb.connect(sys.argv[1])"
        writer = subprocess.run([sys.executable, "-c", script, warehouse.home.database], capture_output=True, text=True)
        assert "Could not set lock" in writer.stderr


@pytest.mark.parametrize("room_share", [0.5, 1.5], ids=["while copying", "while building"])
def test_a_full_disk_leaves_the_old_warehouse(warehouse, room_share):
    before = warehouse.home.database.read_bytes()

    def build_with_little_room():
        with working_copy(warehouse.home) as copy, duckdb.connect(copy.database) as connection:
            connection.execute("create table main.large as select random() from range(2000000)")
            copy.publish()

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (int(room_share * len(before)), limits[1]))
    try:
        with pytest.raises(SkyhouseError, match="free disk space"):
            build_with_little_room()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)

    assert warehouse.home.database.read_bytes() == before
    assert not warehouse.home.build_folder.exists()
    publish_new_edition(warehouse.home)
    assert warehouse.value("from main.edition") == "new"
