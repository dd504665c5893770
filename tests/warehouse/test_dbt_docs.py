import re
import webbrowser

from typer.testing import CliRunner

import skyhouse
from skyhouse.flows.cli import app


def test_dbt_docs_open_beside_a_reader_with_tracking_off(demo_copy, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    before = demo_copy.home.database.stat().st_mtime_ns
    with skyhouse.connect(demo_copy.home.root):  # Its lock would keep a writer out.
        CliRunner().invoke(app, ["docs", "dbt", "--home", str(demo_copy.home.root)], catch_exceptions=False)
    page = demo_copy.home.work_folder / "docs" / "dbt.html"
    assert opened == [page.as_uri()]
    assert demo_copy.home.database.stat().st_mtime_ns == before
    html = page.read_text(encoding="utf-8")
    assert set(re.findall(r'"send_anonymous_usage_stats": (\w+)', html)) == {"false"}
    assert re.search(r'"type": "UTINYINT", "index": \d+, "name": "step_minutes"', html)
