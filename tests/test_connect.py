import shutil
import subprocess
import sys

import duckdb
import pytest

import skyhouse
from skyhouse.warehouse.errors import SkyhouseError


def test_the_connection_reads_marts_and_cannot_write(demo_copy, monkeypatch):
    monkeypatch.setenv("SKYHOUSE_HOME", str(demo_copy.home.root))
    with skyhouse.connect() as connection:
        assert len(connection.sql("from sites")) == len(connection.cursor().sql("from marts.sites")) == 4
        with pytest.raises(duckdb.Error, match="read-only"):
            connection.execute("delete from marts.sites")


def test_connecting_again_sees_a_later_run_while_the_first_connection_is_open(demo_copy, tmp_path):
    later = shutil.copy(demo_copy.home.database, tmp_path / "later.duckdb")
    with duckdb.connect(later) as writer:
        writer.execute("delete from marts.sites where site_code = 'XNY'")
    with skyhouse.connect(demo_copy.home.root) as first:
        later.replace(demo_copy.home.database)
        with skyhouse.connect(demo_copy.home.root) as second:
            assert (len(first.sql("from sites")), len(second.sql("from sites"))) == (4, 3)


def test_a_missing_warehouse_is_not_created(tmp_path):
    with pytest.raises(SkyhouseError, match="no warehouse"):
        skyhouse.connect(tmp_path)
    assert not list(tmp_path.iterdir())


def test_importing_the_package_or_its_command_loads_nothing_heavy():
    script = "import sys, skyhouse.flows.cli; print(*{'duckdb', 'numpy', 'matplotlib', 'netCDF4'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
