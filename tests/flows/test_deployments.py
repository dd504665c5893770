"""The commands as a user runs them, with a real Prefect server and stand-in archives, all on 127.0.0.1."""

import json
import os
import socket
import subprocess
import sys
from contextlib import contextmanager

import duckdb
import httpx
import pytest
import tenacity

from skyhouse.warehouse.sample.radiation import write_radiation
from tests.warehouse.downloads.servers import HOST, Reply, json_reply, local_addresses, web_server

pytestmark = pytest.mark.slow

SKYHOUSE = [sys.executable, "-c", "from skyhouse.flows.cli import main; main()"]
PREFECT = [sys.executable, "-m", "prefect"]
KEY = "made-up-key"
UPDATES = """
[[fetch.updates]]
source = "era5"
place = "tomsk"
start = 2021-01-01
end = 2021-01-01

[[fetch.updates]]
source = "noaa"
place = "XSP"
start = 2021-01-01
end = 2021-01-03
"""

eventually = tenacity.retry(wait=tenacity.wait_fixed(1), stop=tenacity.stop_after_delay(240), reraise=True)


@contextmanager
def running(command, env, folder):
    with (folder / "output.log").open("w") as log:
        process = subprocess.Popen(command, env=env, cwd=folder, stdout=log, stderr=log)
        try:
            yield
        finally:
            process.terminate()
            process.wait(60)


def run(command, env):
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=600)


@pytest.fixture(scope="module")
def bare_env(tmp_path_factory):
    """Without the developer's Prefect server, logins and proxies."""
    own = ("PREFECT_API", "PREFECT_PROFILE", "PREFECT_SERVER_DATABASE", "BSRN_", "PANGAEA_", "CDSAPI_")
    env = {
        name: value for name, value in os.environ.items() if not name.startswith(own) and "proxy" not in name.lower()
    }
    folder = tmp_path_factory.mktemp("prefect")
    return env | {"PREFECT_HOME": str(folder), "CDSAPI_RC": str(folder / "none"), "PREFECT_RUNNER_POLL_FREQUENCY": "2"}


@pytest.fixture(scope="module")
def env(bare_env, tmp_path_factory):
    with socket.create_server((HOST, 0)) as free:
        port = free.getsockname()[1]
    env = bare_env | {"PREFECT_API_URL": f"http://{HOST}:{port}/api"}
    command = [*PREFECT, "server", "start", "--host", HOST, "--port", str(port), "--no-ui"]
    with running(command, env, tmp_path_factory.mktemp("server")):
        eventually(httpx.get)(f"{env['PREFECT_API_URL']}/health", trust_env=False)
        yield env


@pytest.fixture(scope="module")
def listed(env):
    with httpx.Client(base_url=env["PREFECT_API_URL"], trust_env=False, timeout=60) as api:
        yield lambda kind, **filters: api.post(f"/{kind}/filter", json=filters).raise_for_status().json()


@pytest.fixture(scope="module")
def web(tmp_path_factory):
    """Two simulated NOAA days, and a Climate Data Store that quotes the key as it refuses it."""
    with web_server() as web:
        days = write_radiation(
            tmp_path_factory.mktemp("days"), "XSP", "2021-01-01", "2021-01-02", file_format="noaa_gml_daily", gaps=False
        )
        web.files = {f"/baseline/xsp/2021/{day.name}": day.read_bytes() for day in days}
        web.files["/retrieve/v1/processes/reanalysis-era5-pressure-levels"] = lambda request: json_reply(
            {"title": f"unknown key {request.headers['PRIVATE-TOKEN']}"}, 401
        )
        yield web


@pytest.fixture
def home(web, tmp_path):
    addresses = "".join(f'{name} = "{url}"\n' for name, url in local_addresses(web.url).items())
    (tmp_path / "skyhouse.toml").write_text(f"[fetch]\n{addresses}{UPDATES}")
    return tmp_path


def test_fetch_needs_no_server_and_tells_gaps_from_failures(bare_env, web, home):
    web.first["/baseline/spo/2021/spo21001.dat"] = [Reply(403)]
    command = [*SKYHOUSE, "fetch", "noaa", "xsp", "spo", "--from", "2021", "--to", "2021-01", "--home", home]
    result = run(command, bare_env)
    assert result.returncode == 3, result.stderr
    assert "noaa xsp: 2 new, 0 updated, 0 unchanged, 29 missing, 0 failed" in result.stdout
    assert "failed: spo21001.dat: 403" in result.stdout
    assert "Traceback" not in result.stderr


def test_serve_without_a_server_says_how_to_start_one(bare_env, home):
    result = run([*SKYHOUSE, "serve", "--home", home], bare_env)
    assert result.returncode == 1
    assert "prefect server start" in result.stderr


def test_served_deployments_publish_and_keep_a_secret(env, listed, home, tmp_path_factory):
    save_secret = f"from prefect.blocks.system import Secret; Secret(value={KEY!r}).save('cdsapi-key')"
    run([sys.executable, "-c", save_secret], env).check_returncode()

    @eventually
    def deployments():
        by_name = {deployment["name"]: deployment for deployment in listed("deployments")}
        assert sorted(by_name) == ["build", "load", "study", "update"]
        return by_name

    def drive(name, *parameters):
        return run([*PREFECT, "deployment", "run", f"skyhouse/{name}", "--watch", *parameters], env)

    def count(table):
        with duckdb.connect(home / "skyhouse.duckdb", read_only=True) as warehouse:
            return warehouse.sql(f"select count(*) from marts.{table}").fetchall()[0][0]

    serving = tmp_path_factory.mktemp("serving")
    with running([*SKYHOUSE, "serve", "--home", home], env, serving):
        assert [entry["schedule"]["cron"] for entry in deployments()["update"]["schedules"]] == ["0 3 * * 1"]
        assert "is not of type 'boolean'" in " ".join(drive("build", "-p", "train=often").stdout.split())

        updated = drive("update", "-p", "train=false")
        assert updated.returncode == 1
        assert count("sky_minutes") == 2 * 1440

        day = (home / "downloads/noaa/xsp/2021/xsp21002.dat").read_bytes()
        (home / "xsp21003.dat").write_bytes(day[:1000])
        loaded = drive("load", "-p", 'paths=["xsp21003.dat"]')
        assert loaded.returncode == 0, loaded.stdout
        assert count("source_files where status = 'rejected'") == 1

    runs = listed("flow_runs")
    (load_run,) = (run for run in runs if run["deployment_id"] == deployments()["load"]["id"])
    assert load_run["state_name"] == "CompletedWithRejections"
    artifacts = listed("artifacts")
    assert any(
        "xsp21003.dat" in artifact["data"] for artifact in artifacts if artifact["flow_run_id"] == load_run["id"]
    )
    assert any("unknown key ***" in artifact["data"] for artifact in artifacts)
    recorded = json.dumps([runs, artifacts, listed("logs"), listed("task_runs")])
    assert KEY not in recorded + updated.stdout + (serving / "output.log").read_text()
