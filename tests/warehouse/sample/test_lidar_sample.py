import numpy as np

from skyhouse.warehouse.sample.lidar import write_lidar_sample
from tests.lidar_files import read


def test_the_sample_repeats_with_its_seed_and_says_that_it_is_simulated(tmp_path):
    times = np.array(["2021-03-25T00:05", "2021-03-25T03:05"], "datetime64[s]")
    sky = np.array([True, False]), np.array([False, True])
    first, second = (
        write_lidar_sample(tmp_path / name, "hill", times, *sky, np.random.default_rng(0)) for name in "ab"
    )
    assert [path.read_bytes() for path in first] == [path.read_bytes() for path in second]
    readings = [read(path.read_bytes()) for path in first]
    assert all(reading.is_simulated for reading in readings)
    assert [len(reading.tables["lidar_signals"]) for reading in readings] == [2] + [1] * 18
