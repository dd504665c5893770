import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from skyhouse.warehouse.home import Home
from tests.homes import Warehouse

CHECKOUT = Path(__file__).parents[1]
UV = [sys.executable, "-m", "uv", "--quiet"]

pytestmark = pytest.mark.slow


def wheel(folder):
    subprocess.run([*UV, "build", "--out-dir", folder, CHECKOUT], check=True)
    [path] = folder.glob("*.whl")
    names = zipfile.ZipFile(path).namelist()
    assert all(name.startswith(("skyhouse/", "skyhouse-")) for name in names)
    assert not [name for name in names if "/target/" in name or name.endswith(".duckdb")]
    return path


def git_url(folder):
    return f"git+{CHECKOUT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_runs_the_demo_in_an_empty_folder(source, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    environment, empty = tmp_path / "environment", tmp_path / "empty"
    empty.mkdir()
    subprocess.run([*UV, "venv", "--python", sys.executable, environment], check=True)
    pins = ["--constraint", CHECKOUT / "constraints.txt"]
    subprocess.run([*UV, "pip", "install", "--python", environment, *pins, source(tmp_path)], check=True)

    demo = subprocess.run([environment / "bin/skyhouse", "demo"], cwd=empty, capture_output=True, text=True)

    assert demo.returncode == 0, demo.stderr
    assert [path.name for path in empty.iterdir()] == ["skyhouse-demo"]
    warehouse = Warehouse(Home.at(empty / "skyhouse-demo"))
    for mart in ("sky_predictions", "lidar_layers", "lidar_observer_agreement", "high_cloud_predictions"):
        assert warehouse.value(f"select count(*) from marts.{mart}") > 0
    assert "simulated" in warehouse.home.report.read_text(encoding="utf-8")
