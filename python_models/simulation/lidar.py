"""Simulated lidar returns, by the single-scattering lidar equation."""

from dataclasses import dataclass

import numpy as np

from skyhouse.python_models.arrays import Floats
from skyhouse.python_models.lidar.molecular import molecular_backscatter, two_way_transmission

_OVERLAP_M = 400
_HAZE_BACKSCATTER = 1e-6  # 1/(m sr) at 532 nm
_HAZE_TOP_M = 1500
_HAZE_LIDAR_RATIO_SR = 50
_AIR_M44 = -1.0
_REFERENCE_RANGE_M = 10_000


@dataclass(frozen=True)
class PlantedLayer:
    """A cloud of even extinction."""

    base_m: float
    top_m: float
    optical_depth: float
    lidar_ratio_sr: float = 25
    m44: float = -0.1


FOG = PlantedLayer(base_m=0, top_m=250, optical_depth=8, lidar_ratio_sr=18)


@dataclass(frozen=True)
class SimulatedLidar:
    """A photon-counting lidar. Counts are for one gate of one profile."""

    wavelength_nm: float = 532
    gate_m: float = 30
    max_range_m: float = 24_000
    counts_from_10_km: float = 600
    night_counts: float = 2
    day_counts: float = 20_000
    latitude: float = 57
    elevation_m: float = 120

    @property
    def range_m(self) -> Floats:
        return np.arange(self.gate_m / 2, self.max_range_m, self.gate_m, dtype=np.float64)

    def sound(self, layers: list[PlantedLayer], is_day: bool, rng: np.random.Generator) -> tuple[Floats, Floats]:
        """The counts and the m44 of each gate."""
        range_m = self.range_m
        air = molecular_backscatter(range_m + self.elevation_m, self.wavelength_nm, self.latitude)
        haze = _HAZE_BACKSCATTER * 532 / self.wavelength_nm * np.exp(-((range_m / _HAZE_TOP_M) ** 4))
        backscatter, extinction, weighted_m44 = air + haze, haze * _HAZE_LIDAR_RATIO_SR, (air + haze) * _AIR_M44
        for layer in layers:
            gate_edges_m = np.append(range_m - self.gate_m / 2, self.max_range_m)
            filled = np.diff(np.clip(gate_edges_m, layer.base_m, layer.top_m)) / self.gate_m
            cloud = filled * layer.optical_depth / (layer.top_m - layer.base_m)
            extinction += cloud
            backscatter += cloud / layer.lidar_ratio_sr
            weighted_m44 += cloud / layer.lidar_ratio_sr * layer.m44

        gain = two_way_transmission(air, self.gate_m) / range_m**2 * -np.expm1(-((range_m / _OVERLAP_M) ** 2))
        gain *= self.counts_from_10_km / np.interp(_REFERENCE_RANGE_M, range_m, air * gain)
        returned = gain * backscatter * np.exp(-2 * self.gate_m * (np.cumsum(extinction) - extinction / 2))
        counts = rng.poisson(returned + (self.day_counts if is_day else self.night_counts)).astype(np.float64)
        m44_noise = rng.normal(0, np.sqrt(counts + 1) / (returned + 1))
        return counts, np.clip(weighted_m44 / backscatter + m44_noise, -1, 1)


def random_cirrus(rng: np.random.Generator) -> PlantedLayer:
    """One in five is specular: its level plates mirror the beam."""
    base_m = rng.uniform(6500, 10_500)
    top_m = base_m + rng.uniform(400, 1800)
    if rng.random() < 0.2:
        return PlantedLayer(base_m, top_m, rng.uniform(0.1, 0.5), lidar_ratio_sr=5, m44=rng.uniform(-0.9, -0.6))
    return PlantedLayer(base_m, top_m, np.exp(rng.uniform(np.log(0.04), np.log(0.8))), m44=rng.uniform(-0.2, 0.2))
