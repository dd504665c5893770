import pytest
from typer.testing import CliRunner

from skyhouse.flows.cli import app


@pytest.fixture
def export(demo_warehouse, tmp_path, monkeypatch):
    """Run `skyhouse export` in an empty folder, by default on the demo, and return what it printed."""
    (tmp_path / "out").mkdir()
    monkeypatch.chdir(tmp_path / "out")

    def run(arguments, warehouse=demo_warehouse):
        words = ["export", *arguments.split(), "--home", str(warehouse.home.root)]
        result = CliRunner().invoke(app, words, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.output

    return run
