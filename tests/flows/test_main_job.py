"""The `skyhouse` command itself, Prefect included."""

import csv
import io
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from skyhouse.warehouse.home import Home
from skyhouse.warehouse.sample.radiation import write_radiation
from tests.homes import Warehouse

SKYHOUSE = Path(sys.executable).with_name("skyhouse")
AWKWARD = 'it\'s "Томск" {{ 1 }} [red] $HOME #%'


def skyhouse(*arguments):
    return subprocess.run([SKYHOUSE, *arguments], capture_output=True, text=True)


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run") / AWKWARD
    write_radiation(folder / "in", "XML", "2019-06-01", "2019-06-10", gaps=False)
    (folder / "in" / f"{AWKWARD}.txt").write_text("Buy milk.\n")
    return folder, skyhouse("run", folder / "in", "--no-train", "--home", folder / "home")


def test_a_run_with_a_rejected_file_publishes_the_rest_and_exits_3(first_run):
    folder, run = first_run
    assert run.returncode == 3, run.stderr
    assert f"{AWKWARD}.txt: line 1: not recognised" in run.stdout
    assert "XML (simulated)" in run.stdout
    assert Warehouse(Home.at(folder / "home")).value("select count(*) from marts.sky_minutes") == 14_400


def test_status_and_sql_read_what_was_published(first_run):
    home = first_run[0] / "home"
    status = skyhouse("status", "--home", home)
    assert f"{AWKWARD}.txt: line 1" in status.stdout
    assert "Last built" in status.stdout

    answer = skyhouse("sql", "select file_name, status from marts.source_files order by 2", "--csv", "--home", home)
    rows = list(csv.reader(io.StringIO(answer.stdout)))
    assert rows == [["file_name", "status"], ["xml0619.dat", "loaded"], [f"{AWKWARD}.txt", "rejected"]]

    refused = skyhouse("sql", "delete from raw.radiation_minutes", "--home", home)
    assert (refused.returncode, "read-only" in refused.stderr, "Traceback" in refused.stderr) == (1, True, False)


def test_a_second_run_with_nothing_new_builds_nothing(first_run):
    folder = first_run[0]
    as_from_a_pattern = [folder / "in" / "xml0619.dat"] * (600_000 // len(str(folder)))
    run = skyhouse("run", *as_from_a_pattern, "--no-train", "--home", folder / "home")
    assert run.returncode == 0, "a rejection of an earlier run does not count again"
    assert "Already there: 1" in run.stdout
    assert "Build" not in run.stderr


def test_status_names_a_damaged_warehouse(first_run, tmp_path):
    content = (first_run[0] / "home" / "skyhouse.duckdb").read_bytes()
    (tmp_path / "skyhouse.duckdb").write_bytes(content[: len(content) // 2].ljust(len(content), b"x"))
    status = skyhouse("status", "--home", tmp_path)
    assert (status.returncode, "If it is damaged" in status.stderr, "Traceback" in status.stderr) == (1, True, False)


def test_a_run_that_cannot_start_exits_1_and_makes_no_home(tmp_path):
    run = skyhouse("run", tmp_path / "nowhere", "--home", tmp_path / "home")
    assert run.returncode == 1
    assert run.stderr.strip().endswith("nowhere: there is no such file or folder. Nothing was changed.")
    assert not (tmp_path / "home").exists()


def test_a_prefect_server_that_is_down_is_named(tmp_path, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("PREFECT_API_URL", f"http://127.0.0.1:{closed.getsockname()[1]}/api")
        run = skyhouse("run", "--home", tmp_path)
    assert (run.returncode, run.stderr.startswith("Error: No Prefect server answers")) == (1, True)


def test_the_demo_refuses_the_home_of_other_data(first_run):
    demo = skyhouse("demo", "--home", first_run[0] / "home")
    assert (demo.returncode, "home of other data" in demo.stderr) == (1, True)


def test_help_loads_no_heavy_library():
    script = "import sys, skyhouse.flows.cli; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert not loaded & {"duckdb", "numpy", "pandas", "prefect", "pyarrow", "pydantic"}


@pytest.mark.slow
def test_the_real_radiation_files_give_labels_and_a_classifier(real_data, tmp_path):
    folders = [real_data / "radiation" / name for name in ("noaa_gml_daily", "bsrn_archive", "pangaea_tab")]

    run = skyhouse("run", *folders, "--home", tmp_path)

    assert run.returncode == 0, run.stderr
    warehouse = Warehouse(Home.at(tmp_path))
    minutes = dict(warehouse.rows("select station_code, count(lwd_w_m2) from marts.sky_minutes group by all"))
    assert minutes.keys() == {"ABS", "BAR", "DAA", "PAY", "PSU", "SLV", "SPO"}
    assert minutes["BAR"] == 18
    assert "BAR: No longwave cloud fraction" in run.stdout
    scored = warehouse.value("select list(test_station) from marts.sky_model_scores where model = 'skyhouse'")
    assert {"ABS", "SPO"} <= set(scored)
