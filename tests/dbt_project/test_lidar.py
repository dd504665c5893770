from datetime import datetime, timedelta

import numpy as np
import pytest

from skyhouse.python_models.simulation.lidar import FOG, PlantedLayer
from skyhouse.warehouse.sample.lidar import LIDAR, write_licel, write_profile_csv
from tests.homes import build, load

MODELS = "+int_lidar_notices +lidar_profiles"
SETTINGS = """
[sites.hill]
latitude = 57
longitude = 85
elevation_m = 120
[sites.polar]
latitude = 78
longitude = 12
elevation_m = 120
high_cloud_base_m = 4000
[sites.foggy]
latitude = 57
longitude = 5
elevation_m = 120
"""
START = datetime(2021, 3, 31, 23, 40)
SPECULAR = PlantedLayer(9000, 9900, 0.3, lidar_ratio_sr=5, m44=-0.8)
ORDINARY = PlantedLayer(7200, 8100, 0.2)
MIDDLE = PlantedLayer(4800, 5400, 0.3)


@pytest.fixture(scope="module")
def simulated(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("files"), np.random.default_rng(3)
    for site, skies in {"hill": [[SPECULAR], [ORDINARY], [], [FOG], [MIDDLE]], "foggy": [[FOG]]}.items():
        times = np.datetime64(START) + np.arange(len(skies)) * np.timedelta64(10, "m")
        write_profile_csv(folder / f"{site}.csv", site, times, LIDAR, [LIDAR.sound(sky, False, rng) for sky in skies])
    for seconds in (-1, 59, 119, 299):
        write_licel(folder, "polar", START + timedelta(seconds=seconds), LIDAR, LIDAR.sound([MIDDLE], False, rng)[0])
    table = tmp_path_factory.mktemp("table") / "soundings.csv"
    table.write_text("timestamp_started_at,alt_start,Cloud\n1600000000,0,1\n1600001000,4950,1\n1600002000,0,0\n")
    home = tmp_path_factory.mktemp("home")
    load(home, folder, settings=SETTINGS)
    return build(home, table, site="tomsk", select=MODELS)


def observations(warehouse, site):
    query = (
        "select high_cloud, round(base_height_m) from marts.lidar_observations where site_code = ? order by time_utc"
    )
    return warehouse.rows(query, site)


def test_high_cloud_is_present_absent_or_unobservable(simulated):
    expected = [("present", 8940), ("present", 7140), ("absent", None), ("unobservable", None), ("absent", None)]
    assert observations(simulated, "hill") == expected


def test_the_height_of_high_cloud_is_the_sites_own(simulated):
    assert observations(simulated, "polar") == [("present", 4740)] * 2


def test_a_tables_verdict_stands_and_its_zero_base_is_unknown(simulated):
    assert observations(simulated, "tomsk") == [("present", None), ("present", 4950), ("absent", None)]


def test_profiles_are_averaged_by_the_slot_of_their_middle(simulated):
    query = "select profile_count from marts.lidar_profiles where site_code = 'polar' order by time_utc"
    assert simulated.rows(query) == [(3,), (1,)]


def test_only_a_layer_with_m44_can_be_specular(simulated):
    query = "select site_code, is_specular from marts.lidar_layers where is_high order by site_code, time_utc"
    assert simulated.rows(query) == [("hill", True), ("hill", False), ("polar", None), ("polar", None)]


def test_the_stored_profile_peaks_in_its_layer(simulated):
    query = "select first_height_m, height_step_m, range_corrected_signal from marts.lidar_profiles where time_utc = ?"
    first_m, step_m, signal = simulated.rows(f"{query} and site_code = 'hill'", START)[0]
    assert SPECULAR.base_m < first_m + step_m * np.argmax(signal) < SPECULAR.top_m


def test_a_site_that_never_sees_the_sky_is_noticed_and_all_are_marked_simulated(simulated):
    assert simulated.rows("select site_code from intermediate.int_lidar_notices") == [("foggy",)]
    assert simulated.rows("select site_code from marts.sites where not is_simulated") == [("tomsk",)]


@pytest.fixture(scope="module")
def real(real_data, tmp_path_factory):
    folder = real_data / "high_cloud/lidar"
    paths = folder / "eprofile", folder / "licel/embrapa_cirrus"
    settings = '[sites.oslo]\nlatitude = 59.94\nlongitude = 10.72\nelevation_m = 96\nlidar_station = "Oslo"'
    return build(tmp_path_factory.mktemp("real"), *paths, settings=settings, site="embrapa", select=MODELS)


def test_oslo_cirrus_matches_the_ceilometers_own_bases(real):
    [(reported, found, difference_m)] = real.rows("""
        select count(*), count(base_height_m), median(abs(base_height_m - instrument_base_height_m))
        from marts.lidar_observations where instrument_base_height_m > 6000
    """)
    print(f"{found} of {reported} found; median difference {difference_m:.0f} m")
    assert found >= 0.9 * reported > 90
    assert difference_m < 300


def test_oslo_fog_is_unobservable(real):
    verdicts = real.rows("""
        select high_cloud, count(*) from marts.lidar_observations
        inner join raw.lidar_signals using (site_code, time_utc)
        where list_max(instrument_bases_m) < 500 group by all
    """)
    print(verdicts)
    assert dict(verdicts).keys() == {"unobservable"}


def test_embrapa_shows_its_cirrus(real):
    query = "select base_height_m, top_height_m from marts.lidar_observations where site_code = 'embrapa'"
    heights_m = np.array(real.rows(query))
    print(heights_m)
    assert heights_m == pytest.approx(np.tile([12_000, 15_000], (6, 1)), abs=400)
