import os
from pathlib import Path

import pytest

import skyhouse  # noqa: F401  (switches telemetry off before any test imports dbt or Prefect)


@pytest.fixture(scope="session")
def real_data():
    """The folder of real measurements, which may not be redistributed with the project."""
    folder = os.environ.get("SKYHOUSE_TEST_DATA")
    if not folder:
        pytest.skip("SKYHOUSE_TEST_DATA is not set")
    return Path(folder).resolve()
