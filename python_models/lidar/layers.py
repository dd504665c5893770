"""What a profile says of its layers, and whether it could have shown a cirrus."""

from dataclasses import dataclass
from itertools import chain

import numpy as np

from skyhouse.python_models.lidar.boundaries import (
    BOUNDARY_LAYER_M,
    HIGH_CLOUD_BACKSCATTER,
    THICK_M,
    Criteria,
    find_boundaries,
)
from skyhouse.python_models.lidar.noise import smooth
from skyhouse.python_models.lidar.profile import GATE_M, Profile

_CLEAR_AIR_DEPTH_M = 1500
_CLEAR_AIR_MARGIN_M = 90
_MIN_CLEAR_AIR_M = 300
_CLEAR_AIR_UNEVENNESS = 0.1
_MOLECULAR_SIGMAS = 5
# A calibrated return of more than this many times the molecular one comes from aerosol.
_MAX_MOLECULAR_RATIO = 2
_THIN_CIRRUS_BACKSCATTER = 2e-6  # 1/(m sr): an optical depth of 0.05 per km at a lidar ratio of 25 sr
_MAX_LIDAR_RATIO_SR = 100
_DROPLET_LIDAR_RATIO_SR = 18
_OPAQUE_OPTICAL_DEPTH = 3
_MIN_RECORDED_SHARE = 0.9
_TYPICAL_CIRRUS_M = 10_000


@dataclass(frozen=True)
class Layer:
    """None marks what the signal cannot give."""

    base_height_m: float
    top_height_m: float
    is_top_apparent: bool
    """No air was seen above, so the beam may have died inside the cloud."""
    scattering_ratio: float | None
    optical_depth: float | None
    optical_depth_error: float | None
    optical_depth_uncorrected: float | None
    m44: float | None


@dataclass(frozen=True)
class Retrieval:
    layers: list[Layer]
    can_see_cirrus: bool


def retrieve(profile: Profile, criteria: Criteria, high_cloud_base_m: float) -> Retrieval:
    boundaries = find_boundaries(profile, criteria, high_cloud_base_m)
    layers = _measure_all(profile, boundaries)
    # Where a layer seems to dim more than its particles can, the gap below it was faint cloud rather than clear air.
    for index in range(len(layers) - 1, 0, -1):
        if _dims_too_much(profile, layers[index]):
            boundaries[index - 1 : index + 1] = [(boundaries[index - 1][0], boundaries[index][1])]
            layers = _measure_all(profile, boundaries)
    clear_from = boundaries[-1][1] if boundaries else 0
    return Retrieval(layers, _can_see_cirrus(profile, clear_from, criteria, high_cloud_base_m))


def _measure_all(profile: Profile, boundaries: list[tuple[int, int]]) -> list[Layer]:
    edges = [0, *chain.from_iterable(boundaries), len(profile.ratio)]
    return [_measure(profile, *edges[index : index + 4]) for index in range(0, 2 * len(boundaries), 2)]


def _dims_too_much(profile: Profile, layer: Layer) -> bool:
    if layer.optical_depth is None or layer.optical_depth_error is None or layer.scattering_ratio is None:
        return False
    transmission = np.exp(-2 * max(layer.optical_depth - 3 * layer.optical_depth_error, 0))
    air = profile.molecular_backscatter[profile.gate_at(layer.base_height_m)]
    most_backscatter = (layer.scattering_ratio - transmission) * air * (layer.top_height_m - layer.base_height_m)
    return bool((1 - transmission) / 2 > _MAX_LIDAR_RATIO_SR * most_backscatter)


def _measure(profile: Profile, floor: int, base: int, top: int, ceiling: int) -> Layer:
    """The layer on gates `base:top`, with clear air from `floor` below it and up to `ceiling` above it."""
    depth, margin = profile.gates_in(_CLEAR_AIR_DEPTH_M), profile.gates_in(_CLEAR_AIR_MARGIN_M)
    below = _molecular_level(profile, max(base - depth, floor + margin), base - margin)
    above = _molecular_level(profile, top + margin, min(top + depth, ceiling - margin))

    scattering_ratio = optical_depth = error = uncorrected = None
    if below:
        scattering_ratio = max(_peak(profile, base, top) / below[0], 1)
    if below and above:
        # The beam crosses the layer twice, and a tilted one on a longer path.
        crossings = 2 / np.cos(np.radians(profile.channel.zenith_deg))
        measured, measured_error = np.log(below[0] / above[0]) / crossings, np.hypot(below[1], above[1]) / crossings
        # A return that is clearly stronger above the layer than below it does not come from molecules alone.
        if measured > -max(3 * measured_error, 0.02):
            optical_depth, error = max(float(measured), 0), float(measured_error)
            # Equation 3 of the study counts the thinning of the air across the layer as extinction.
            uncorrected = optical_depth + float(
                np.log(profile.molecular[base - 1] / profile.molecular[top]) / crossings
            )

    # Equation 1: the mean height of the four gates that adjoin the layer. Deep gates count as several.
    outside_m = profile.step_m / 2 + 2 * min(profile.step_m, GATE_M)
    return Layer(
        base_height_m=max(float(profile.height_m[base]) - outside_m, 0),
        top_height_m=float(profile.height_m[top - 1]) + outside_m,
        is_top_apparent=above is None and ceiling == len(profile.ratio),
        scattering_ratio=scattering_ratio,
        optical_depth=optical_depth,
        optical_depth_error=error,
        optical_depth_uncorrected=uncorrected,
        m44=_mean_m44(profile, base, top),
    )


def _molecular_level(profile: Profile, start: int, stop: int) -> tuple[float, float] | None:
    """The ratio of clear air and its relative error, where the molecules' return can be measured."""
    start = max(start, profile.gate_at(BOUNDARY_LAYER_M))
    if stop - start < max(_MIN_CLEAR_AIR_M / profile.step_m, 2):
        return None
    level, error = profile.level(start, stop)
    molecular = min(level, 1) if profile.is_calibrated else level
    if molecular < _MOLECULAR_SIGMAS * error or level > _MAX_MOLECULAR_RATIO * molecular:
        return None
    # Wisps too faint to count as layers still spoil a reference, and show as a difference between its halves.
    middle = (start + stop) // 2
    (lower, lower_error), (upper, upper_error) = profile.level(start, middle), profile.level(middle, stop)
    if abs(lower - upper) > max(_CLEAR_AIR_UNEVENNESS * level, 3 * np.hypot(lower_error, upper_error)):
        return None
    return level, error / level


def _peak(profile: Profile, base: int, top: int) -> float:
    """The highest ratio, less the part of it that is luck: a noisy layer is judged on means of several gates."""
    ratio, noise = profile.ratio[base:top], profile.noise[base:top]
    return max(float(np.max(smooth(ratio, gates) - 1.5 * noise / np.sqrt(gates))) for gates in (1, 3, 9))


def _mean_m44(profile: Profile, base: int, top: int) -> float | None:
    """Weighted by the return, since the faint edges of a layer show mostly the air's own m44."""
    if profile.m44 is None:
        return None
    m44 = profile.m44[base:top]
    weights = np.maximum(profile.ratio[base:top], 0) * np.isfinite(m44)
    return float(np.nan_to_num(m44) @ weights / weights.sum()) if weights.any() else None


def _can_see_cirrus(profile: Profile, clear_from: int, criteria: Criteria, high_cloud_base_m: float) -> bool:
    """Whether a thin cirrus would have been detected through whatever lies below gate `clear_from`."""
    gate = profile.gate_at(np.clip(_TYPICAL_CIRRUS_M, high_cloud_base_m + 1000, high_cloud_base_m + 4000))
    if gate in (0, len(profile.ratio)):
        return False
    if profile.is_recorded[profile.gate_at(high_cloud_base_m) : gate + 1].mean() < _MIN_RECORDED_SHARE:
        return False
    start = max(profile.gate_at(high_cloud_base_m * 2 / 3), clear_from + profile.gates_in(_CLEAR_AIR_MARGIN_M))
    level, error = profile.level(
        start, min(max(gate, start + profile.gates_in(_CLEAR_AIR_DEPTH_M)), len(profile.ratio))
    )
    if profile.is_calibrated and clear_from == 0:
        # A ceilometer barely sees molecules. With no cloud in the way, its calibration says what it would see.
        level += 2 * error
    elif level < _MOLECULAR_SIGMAS * error or _is_opaque(profile, clear_from, level):
        return False
    if profile.is_calibrated:
        level = min(level, 1)
        if level * _THIN_CIRRUS_BACKSCATTER < HIGH_CLOUD_BACKSCATTER:
            return False
    cirrus = level * _THIN_CIRRUS_BACKSCATTER / profile.molecular_backscatter[gate]
    return bool(cirrus > criteria.detection_sigmas * profile.smoothed(THICK_M)[1][gate])


def _is_opaque(profile: Profile, top: int, level_above: float) -> bool:
    """Whether what lies below gate `top` blocks the beam, so that any signal from above is the detector's afterglow.

    The integrated return is (1 - T²) / 2S for a two-way transmission T² and a lidar ratio S, and the level above is
    T². Their quotient needs no calibration.
    """
    integrated = profile.ratio[:top] @ profile.molecular_backscatter[:top] * profile.step_m
    return bool(2 * _DROPLET_LIDAR_RATIO_SR * integrated > np.expm1(2 * _OPAQUE_OPTICAL_DEPTH) * level_above)
