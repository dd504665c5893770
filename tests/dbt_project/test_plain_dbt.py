import os
import re
import subprocess
import sys
from pathlib import Path

from skyhouse.warehouse.dbt_build import PROJECT
from tests.homes import mart_digests


def test_dbt_build_passes_its_unit_tests_and_rebuilds_the_same_marts(demo_copy, tmp_path):
    before = mart_digests(demo_copy.home.database)
    demo_copy.execute("drop schema marts cascade; drop schema intermediate cascade; drop schema staging cascade")
    folders = {"SKYHOUSE_HOME": demo_copy.home.root, "DBT_TARGET_PATH": tmp_path, "DBT_LOG_PATH": tmp_path}

    built = subprocess.run(
        [Path(sys.executable).with_name("dbt"), "--no-use-colors", "build"],
        cwd=PROJECT,
        env=os.environ | folders,
        capture_output=True,
        text=True,
    )

    assert built.returncode == 0, built.stdout
    assert re.search(r"PASS int_tested_minutes::", built.stdout)
    assert mart_digests(demo_copy.home.database) == before
