from datetime import datetime, timedelta

import numpy as np
import pyarrow as pa
import pytest

from skyhouse.python_models.lidar.soundings import Criteria, Place, periods, retrieve_soundings

START = datetime(2021, 3, 25)


def absurd_profile(rng):
    bins = rng.choice([2, 45, 300, 3000])
    signal = rng.choice([0, 1, -5, 1e9]) + rng.choice([0, 1e-20, 1, 1e6]) * rng.standard_cauchy(bins).round()
    signal[rng.integers(bins) :][: rng.choice([1, 9, 900])] += rng.choice([0, 100, 1e12, np.nan, 1e300, 1e-300])
    return {
        "site_code": "a",
        "time_utc": START,
        "end_time_utc": START,
        "sounding_slot": 0,
        "channel": "a",
        "kind": rng.choice(["photon_counting", "analog", "power", "range_corrected", "attenuated_backscatter"]),
        "wavelength_nm": rng.choice([266, 532, 1570]),
        "polarisation": None,
        "shots": 600,
        "zenith_deg": rng.choice([0, 0, 30, 89]),
        "first_range_m": rng.choice([-300, 0, 15, 5000, 19_000]),
        "range_step_m": rng.choice([0.5, 7.5, 30, 150, 500, 9000]),
        "bins": bins,
        "signal": signal,
        "m44": np.where(rng.random(bins) < 0.5, np.nan, -0.5),
    }


@pytest.mark.filterwarnings("error")
def test_no_profile_however_absurd_stops_a_build_or_gives_an_impossible_layer():
    rng, layer_count = np.random.default_rng(0), 0
    for _ in range(2500):
        place = Place(latitude=0, elevation_m=rng.choice([0, 5000]), high_cloud_base_m=rng.choice([1, 6000, 30_000]))
        signals = pa.Table.from_pylist([absurd_profile(rng)])
        [sounding] = retrieve_soundings(signals, place, Criteria(5, 1.3)).to_pylist()
        assert np.isfinite(sounding["range_corrected_signal"] or []).all()
        for layer in sounding["layers"]:
            layer_count += 1
            assert layer["top_height_m"] > layer["base_height_m"] >= 0
            assert np.isfinite([value for value in layer.values() if value is not None]).all()
    assert layer_count > 50


def test_batches_cover_every_profile_and_split_no_sounding():
    times = [START + timedelta(minutes=minute) for minute in range(12)]
    contents = pa.table({"time_utc": times, "sounding_slot": np.arange(12) // 3, "bins": [2_000_000] * 12})
    assert list(periods(contents)) == [(times[0], times[5]), (times[6], times[8]), (times[9], times[11])]
