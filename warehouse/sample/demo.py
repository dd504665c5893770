"""The demo's sample: small, yet with every radiation format, a polar night and a site for high cloud."""

from pathlib import Path

from skyhouse.warehouse.sample.high_cloud import SITE_TOML, write_high_cloud_site
from skyhouse.warehouse.sample.radiation import write_radiation

# The skyhouse.toml that places the sample's high-cloud files.
DEMO_SETTINGS = SITE_TOML


def write_demo_sample(folder: Path) -> list[Path]:
    """Write the simulated files into `folder` and return them."""
    return [
        *write_radiation(folder / "bsrn", "XNY", "2019-02-01", "2019-04-30", observer_reports=True, compress=True),
        *write_radiation(folder / "pangaea", "XGV", "2019-01-11", "2019-02-20", file_format="pangaea_tab"),
        *write_radiation(folder / "noaa", "XSP", "2019-01-18", "2019-02-14", file_format="noaa_gml_daily"),
        *write_high_cloud_site(folder / "high_cloud", beam_miss_share=0.1),
    ]
