"""dbt's own documentation, as one page that needs no server."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import skyhouse
from skyhouse.warehouse.dbt_build import dbt_command
from skyhouse.warehouse.errors import SkyhouseError
from skyhouse.warehouse.home import Home

_GENERATE = ("docs", "generate", "--static", "--no-send-anonymous-usage-stats", "--quiet")


def write_dbt_docs(home: Home) -> Path:
    """dbt takes the write lock of whatever it opens, so it is shown a copy without rows."""
    with tempfile.TemporaryDirectory() as folder:
        stand_in = Home.at(folder)
        _copy_columns(home, stand_in.database)
        environment = os.environ | {"SKYHOUSE_DATABASE": str(stand_in.database)}
        done = subprocess.run(dbt_command(stand_in, *_GENERATE), env=environment, capture_output=True, text=True)
        if done.returncode:
            raise SkyhouseError(f"dbt could not write its docs.\n{done.stdout}{done.stderr}")
        page = home.work_folder / "docs" / "dbt.html"
        page.parent.mkdir(parents=True, exist_ok=True)
        return shutil.copyfile(next(stand_in.work_folder.rglob("static_index.html")), page)


def _copy_columns(home: Home, copy: Path) -> None:
    with skyhouse.connect(home.root) as connection:
        connection.execute("attach ? as stand_in", [str(copy)])
        connection.execute("copy from database skyhouse to stand_in (schema)")
