import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock

import skyhouse  # noqa: F401  (switches telemetry off before any test imports dbt or Prefect)
from skyhouse.flows.pipeline import run_pipeline
from skyhouse.flows.request import RunRequest
from skyhouse.warehouse.home import Home
from skyhouse.warehouse.sample.demo_home import prepare_demo_home
from tests.homes import Warehouse

# A developer's own warehouse and Prefect server are out of bounds.
for name in ("SKYHOUSE_HOME", "SKYHOUSE_DATABASE", "PREFECT_API_URL"):
    os.environ.pop(name, None)
# Test processes share the cores, and OpenMP threads that spin while waiting would starve each other.
os.environ.setdefault("OMP_WAIT_POLICY", "passive")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("SKYHOUSE_TEST_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skipped, which SKYHOUSE_TEST_NO_SKIPS forbids: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def real_data():
    """The folder of real measurements, which may not be redistributed with the project."""
    folder = os.environ.get("SKYHOUSE_TEST_DATA")
    if not folder:
        pytest.skip("SKYHOUSE_TEST_DATA is not set")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def demo_warehouse(tmp_path_factory):
    """The demo, trained and published. Built once for all test processes, so never write to it."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    home = Home.at(shared / "demo")
    with FileLock(shared / "demo.lock"):
        if not home.database.exists():
            run_pipeline(home, RunRequest((prepare_demo_home(home),)))
    return Warehouse(home)


@pytest.fixture
def demo_copy(demo_warehouse, tmp_path):
    """A copy of the demo's home that a test may change."""
    return Warehouse(Home.at(shutil.copytree(demo_warehouse.home.root, tmp_path / "demo")))
