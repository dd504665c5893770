"""Setting up the demo's home, which must never be a real one."""

from pathlib import Path

from skyhouse.warehouse.errors import SkyhouseError
from skyhouse.warehouse.home import Home
from skyhouse.warehouse.sample import demo


def prepare_demo_home(home: Home) -> Path:
    """Write the sample and its settings, and return the sample's folder."""
    sample = home.root / "simulated-sample"
    if not sample.exists() and (home.database.exists() or home.settings_file.exists()):
        raise SkyhouseError(f"{home.root} is the home of other data. Give the demo a folder of its own with --home.")
    sample.mkdir(parents=True, exist_ok=True)
    if not home.settings_file.exists():
        home.settings_file.write_text(demo.DEMO_SETTINGS, encoding="utf-8")
    demo.write_demo_sample(sample)
    return sample
