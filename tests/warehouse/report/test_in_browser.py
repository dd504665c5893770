import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from playwright.sync_api import sync_playwright

from skyhouse.warehouse.report import write_report
from tests.homes import MOSCOW, build, load
from tests.made_up_marts import made_up_marts

pytestmark = pytest.mark.slow

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
LITTLE_TRAINING = """
[sky_models]
training_minutes = 1000
study_training_minutes = 200
[high_cloud_models]
folds = 2
repeats = 1
shuffled_folds = 2
[observers]
resamples = 100
"""


@pytest.fixture
def text_in_browser(tmp_path):
    """Checks a warehouse's report at laptop and phone width, and returns what a reader sees."""
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not installed")

    def check(connection):
        report, requests, errors = tmp_path / "report.html", [], []
        write_report(connection, report)
        assert report.stat().st_size < 15e6
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=chromium, args=QUIET).new_page(offline=True)
            page.on("request", lambda request: requests.append(request.url))
            page.on("console", lambda message: errors.append(message.text))
            page.on("pageerror", errors.append)
            page.goto(report.as_uri())
            assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
            for width_px in (1280, 360):
                page.set_viewport_size({"width": width_px, "height": 800})
                assert page.evaluate("document.documentElement.scrollWidth") <= width_px
            text = page.inner_text("body")
        assert [url for url in requests if not url.startswith("data:")] == [report.as_uri()]
        assert errors == []
        return text

    return check


def test_the_demo_with_both_studies_has_every_figure(text_in_browser, demo_copy):
    home = demo_copy.home
    home.settings_file.write_text(home.settings_file.read_text() + LITTLE_TRAINING)
    subprocess.run([Path(sys.executable).with_name("skyhouse"), "run", "--study", "--home", home.root], check=True)
    with duckdb.connect(home.database, read_only=True) as connection:
        text = text_in_browser(connection)
    missing = [line.split(".")[0] for line in text.splitlines() if line.startswith(("Not shown", "No data"))]
    # UMAP is an optional extra.
    assert set(missing) - {"Not shown: UMAP projection"} == {"Not shown: Trends"}


def test_the_real_data(text_in_browser, real_data, tmp_path):
    home, high_cloud = tmp_path / "home", real_data / "high_cloud"
    for site, folder in {"tomsk": "tomsk", "embrapa": "lidar/licel/embrapa_cirrus", "oslo": "lidar/eprofile"}.items():
        load(home, high_cloud / folder, site=site, settings=MOSCOW + LITTLE_TRAINING)
    warehouse = build(
        home, real_data / "radiation", high_cloud / "wyoming", high_cloud / "rp5/moscow_27612", train=True
    )
    with duckdb.connect(warehouse.home.database, read_only=True) as connection:
        text = text_in_browser(connection)
    assert "No data yet" not in text
    assert "simulated" not in text.lower()
    assert "582\t297\t133\t464" in text  # The high-cloud study's Table 2.
    assert "Driemel et al. 2018" in text


def test_sixty_stations(text_in_browser):
    assert "8 longest of 60" in text_in_browser(made_up_marts(60, days=365))
