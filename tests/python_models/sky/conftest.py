import numpy as np
import pytest

from skyhouse.python_models.simulation.radiation import Simulation
from skyhouse.warehouse.sample.radiation_stations import STATIONS


@pytest.fixture(scope="session")
def columns():
    """A simulated month as the classifiers read it, labelled by day from the true cover."""
    times = np.arange("2019-04-01", "2019-05-01", dtype="datetime64[m]").astype("datetime64[us]")
    minutes = Simulation(STATIONS["XML"], gaps=False).minutes(times)
    temperature_k = minutes["air_temperature_c"] + 273.15
    return minutes | {
        "time_utc": times,
        "air_temperature_k": temperature_k,
        "vapour_ratio_hpa_k": minutes["relative_humidity_pct"] * np.exp(15.2 - 5419 / temperature_k) / temperature_k,
        "label": np.digitize(minutes["true_cover"], [0.1, 0.9]),
        "has_shortwave_label": minutes["solar_zenith_deg"] < 78,
    }
