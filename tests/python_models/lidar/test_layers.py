"""Retrieval on simulated profiles. Their scores say that the method is sound, not how accurate it is on real air."""

from dataclasses import replace

import numpy as np
import pytest

from skyhouse.python_models.lidar.boundaries import Criteria
from skyhouse.python_models.lidar.channels import best_profile
from skyhouse.python_models.lidar.layers import retrieve
from skyhouse.python_models.lidar.molecular import molecular_backscatter
from skyhouse.python_models.lidar.profile import Channel, Place
from skyhouse.python_models.simulation.lidar import FOG, PlantedLayer, SimulatedLidar, random_cirrus

PLACE = Place(latitude=57, elevation_m=120, high_cloud_base_m=6000)
LIDAR = SimulatedLidar()
WEAK = SimulatedLidar(gate_m=7.5, counts_from_10_km=5, night_counts=0.02, day_counts=5000)
CIRRUS = PlantedLayer(9000, 10_200, optical_depth=0.3)


@pytest.fixture
def rng():
    return np.random.default_rng(7)


def channel(rng, layers=(), lidar=LIDAR, is_day=False):
    counts, m44 = lidar.sound(list(layers), is_day, rng)
    return Channel("BC0", "photon_counting", lidar.wavelength_nm, lidar.gate_m / 2, lidar.gate_m, counts, m44=m44)


def retrieved(*channels):
    return retrieve(best_profile(list(channels), PLACE), Criteria(5, 1.3), PLACE.high_cloud_base_m)


def test_air_thins_as_in_the_standard_atmosphere():
    backscatter = molecular_backscatter(np.array([0, 5000, 11_000, 20_000]), 550, latitude=45)
    assert backscatter / 1.39e-6 * 1.225 == pytest.approx([1.225, 0.7361, 0.3639, 0.0880], rel=2e-3)


def test_the_equations_on_a_profile_worked_out_by_hand():
    """An isothermal atmosphere, which the retrieval does not assume, and no noise."""
    height_m = np.arange(15, 30_000, 30.0)
    scattering_ratio = np.where((height_m > 7200) & (height_m < 8400), 12, 1)
    optical_depth = np.interp(height_m, [7200, 8400], [0, 0.4])
    power = 1e9 * scattering_ratio * np.exp(-height_m / 8000 - 2 * optical_depth) / height_m**2
    [layer] = retrieved(Channel("a", "power", 532, 15, 30, power + 3.3)).layers
    assert layer.base_height_m == np.mean([7185, 7155, 7125, 7095])
    assert layer.top_height_m == np.mean([8415, 8445, 8475, 8505])
    assert layer.scattering_ratio == pytest.approx(12, rel=0.03)
    assert layer.optical_depth == pytest.approx(0.4, abs=0.02)
    assert layer.optical_depth_uncorrected == pytest.approx(0.4 + 1230 / 8000 / 2, abs=0.02)
    assert layer.m44 is None


@pytest.mark.parametrize(("is_day", "tolerance", "measured"), [(False, 0.02, 200), (True, 0.1, 140)])
def test_planted_layers_come_back(rng, is_day, tolerance, measured):
    edge_errors_m, depth_errors = [], []
    for planted in [random_cirrus(rng) for _ in range(200)]:
        [layer] = retrieved(channel(rng, [planted], is_day=is_day)).layers
        edge_errors_m += [layer.base_height_m - planted.base_m, layer.top_height_m - planted.top_m]
        if layer.optical_depth is not None:
            depth_errors.append(layer.optical_depth - planted.optical_depth)
    edge_error_m, depth_error = (np.quantile(np.abs(errors), 0.95) for errors in (edge_errors_m, depth_errors))
    print(f"95% within {edge_error_m:.0f} m and {depth_error:.3f}; {len(depth_errors)} optical depths")
    assert edge_error_m < 150
    assert depth_error < tolerance
    assert len(depth_errors) >= measured


@pytest.mark.parametrize("is_day", [False, True])
@pytest.mark.parametrize("lidar", [LIDAR, WEAK, SimulatedLidar(wavelength_nm=355, gate_m=150, max_range_m=15_000)])
def test_cloud_free_noise_gives_under_two_percent_false_layers(rng, lidar, is_day):
    false_count = sum(bool(retrieved(channel(rng, [], lidar, is_day)).layers) for _ in range(500))
    print(f"{false_count} false in 500")
    assert false_count < 10


def test_noise_shared_between_gates_gives_few_false_layers(rng):
    def smoothed():
        noisy = channel(rng, is_day=True)
        return replace(noisy, kind="analog", signal=np.convolve(noisy.signal, np.ones(3), "valid"))

    assert sum(bool(retrieved(smoothed()).layers) for _ in range(300)) < 6


def test_several_layers_are_told_apart(rng):
    planted = [PlantedLayer(1500, 1620, 0.3, 18), PlantedLayer(6600, 7200, 0.1, m44=-0.7), replace(CIRRUS, m44=0.2)]
    low, middle, high = retrieved(channel(rng, planted, replace(LIDAR, counts_from_10_km=6000))).layers
    for layer, truth in zip((low, middle, high), planted, strict=True):
        assert (layer.base_height_m, layer.top_height_m) == pytest.approx((truth.base_m, truth.top_m), abs=100)
    assert (middle.optical_depth, high.optical_depth) == pytest.approx((0.1, 0.3), abs=0.02)
    assert (middle.m44, high.m44) == pytest.approx((-0.7, 0.2), abs=0.1)


@pytest.mark.parametrize(
    ("layers", "lidar", "can_see"),
    [
        ([], LIDAR, True),
        ([PlantedLayer(3000, 3200, 0.3, 18)], LIDAR, True),
        ([FOG], LIDAR, False),
        ([PlantedLayer(900, 1400, 15, 18)], LIDAR, False),
        ([], WEAK, False),
        ([], replace(LIDAR, max_range_m=7700), False),
    ],
)
def test_a_sky_is_clear_only_if_cirrus_would_have_shown(rng, layers, lidar, can_see):
    assert retrieved(channel(rng, layers, lidar, is_day=True)).can_see_cirrus == can_see


@pytest.mark.parametrize(
    "planted",
    [
        [PlantedLayer(12_000, 15_600, 0.5)],
        [PlantedLayer(6600, 7200, 0.1), PlantedLayer(13_500, 14_490, 0.5)],
        [PlantedLayer(6900, 8100, 0.2), PlantedLayer(14_100, 15_600, 0.1)],
    ],
)
def test_a_cloud_at_the_end_of_the_record_is_not_taken_for_background(rng, planted):
    layers = retrieved(channel(rng, planted, replace(LIDAR, max_range_m=15_000))).layers
    found = np.array([(layer.base_height_m, layer.top_height_m) for layer in layers])
    assert found == pytest.approx(np.array([(layer.base_m, min(layer.top_m, 15_000)) for layer in planted]), abs=150)


@pytest.mark.parametrize(("optical_depth", "can_see"), [(1, True), (6, False)])
def test_a_trace_of_signal_from_above_an_opaque_cloud_is_no_view_of_the_sky(optical_depth, can_see):
    height_m = np.arange(15, 20_000, 30.0)
    extinction = optical_depth / 300 * (height_m < 300)
    power = (1.5e-6 * np.exp(-height_m / 8000) + extinction / 18) * np.exp(-60 * np.cumsum(extinction)) / height_m**2
    assert retrieved(Channel("a", "power", 532, 15, 30, power)).can_see_cirrus == can_see


def test_a_gap_at_cirrus_height_is_not_a_clear_sky(rng):
    clear = channel(rng)
    clear.signal[250:320] = np.nan
    assert not retrieved(clear).can_see_cirrus


def test_an_opaque_cloud_has_its_base_but_no_optical_depth(rng):
    [layer] = retrieved(channel(rng, [PlantedLayer(900, 1400, 15, 18)])).layers
    assert (layer.base_height_m, layer.optical_depth, layer.is_top_apparent) == (840, None, True)


def test_a_ceilometer_gives_heights_but_nothing_that_needs_molecules(rng):
    height_m = np.arange(15, 15_000, 30.0)
    backscatter = 5e-6 * ((height_m > 8100) & (height_m < 9000)) + rng.normal(0, 5e-15 * height_m**2)
    [layer] = retrieved(Channel("a", "attenuated_backscatter", 1064, 15, 30, backscatter)).layers
    assert (layer.base_height_m, layer.top_height_m) == pytest.approx((8100, 9000), abs=100)
    assert (layer.scattering_ratio, layer.optical_depth) == (None, None)


def test_a_tilted_beam_gives_heights_and_a_vertical_optical_depth(rng):
    [layer] = retrieved(replace(channel(rng, [CIRRUS]), zenith_deg=25.84)).layers
    assert layer.base_height_m == pytest.approx(0.9 * 9000, abs=100)
    assert layer.optical_depth == pytest.approx(0.9 * 0.3, abs=0.03)


def recorder_pair(rng, is_day=False):
    """The same light as analog sums, and as counts with a dead time of 4 ns."""
    light = replace(channel(rng, [PlantedLayer(4500, 4800, 0.3, 18)], is_day=is_day), shots=3000)
    rate_mhz = light.signal / 3000 * 150 / 30
    counter = replace(light, signal=np.rint(light.signal / (1 + rate_mhz * 0.004)))
    return counter, replace(light, name="BT0", kind="analog", signal=light.signal * 7 + 5000)


def test_a_saturated_counter_is_mended_from_its_analog_twin(rng):
    counter, analog = recorder_pair(rng)
    alone, glued, truth = (retrieved(*pair).layers[0] for pair in ([counter], [counter, analog], [analog]))
    assert glued.scattering_ratio == pytest.approx(truth.scattering_ratio, rel=0.05)
    assert alone.scattering_ratio < 0.7 * truth.scattering_ratio


def test_the_channel_is_chosen_on_what_it_sees(rng):
    blind = channel(rng, [FOG])
    ultraviolet = replace(channel(rng, [], replace(LIDAR, wavelength_nm=355)), name="BC1")
    assert best_profile([blind, ultraviolet], PLACE).channel.name == "BC1"
    assert best_profile([ultraviolet, channel(rng)], PLACE).channel.name == "BC0"
    assert best_profile(list(recorder_pair(rng, is_day=True)), PLACE).channel.name == "BT0"
    assert best_profile([replace(blind, signal=np.zeros(800))], PLACE) is None
