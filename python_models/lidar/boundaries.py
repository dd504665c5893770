"""Where cloud layers begin and end.

The high-cloud study has an operator pick the gate after which the return rises by 10%. Noise does that at most gates
of a daytime profile. Here the rise is measured from the clear air below, and must stand out from the noise as well.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import maximum_filter1d, minimum_filter1d

from skyhouse.python_models.arrays import Floats
from skyhouse.python_models.lidar.profile import Profile

_EDGE_RISE = 0.1
_THIN_M, THICK_M = 90, 330
# Half the signal per gate of the faintest detectable layer, which is where a change of level is best told.
_EDGE_SIGMAS = 0.75
# So that no single gate outweighs several that disagree with it.
_MAX_GATE_EVIDENCE = 3
_MIN_GAP_M = 150

# Under this height, incomplete overlap and haze shape the return as much as clouds do, but over greater depths.
BOUNDARY_LAYER_M = 2000
_MAX_LOW_CLOUD_DEPTH_M = 1200
_MAX_CLEAR_GROWTH_PER_M = 0.25 / 1000

# The least particle backscatter of a cloud, in 1/(m sr): above haze low down, and clean air at cirrus height.
_LOW_CLOUD_BACKSCATTER = 1e-5
HIGH_CLOUD_BACKSCATTER = 2e-7
_CLEAN_AIR_FROM_M = 6000
_SURE_CONTRAST = 20


@dataclass(frozen=True)
class Criteria:
    """What a layer's peak must exceed."""

    detection_sigmas: float
    min_scattering_ratio: float


def find_boundaries(profile: Profile, criteria: Criteria, high_cloud_base_m: float) -> list[tuple[int, int]]:
    """For each layer from the ground up, its first gate and the one after its last."""
    ratio = profile.ratio
    thin, thin_noise = profile.smoothed(_THIN_M)
    thick, thick_noise = profile.smoothed(THICK_M)
    ceiling = _clear_air_ceiling(profile, np.maximum(thick, 0) + thick_noise)
    low = profile.gate_at(BOUNDARY_LAYER_M)
    clear = np.concatenate([ceiling[:low], _carried(ceiling[low:], profile.step_m)])
    least_excess = _least_excess(profile, criteria, high_cloud_base_m)

    def edge_level(clear: Floats) -> Floats:
        return clear + np.maximum(_EDGE_RISE * clear, least_excess(clear) / 4)

    def evidence(level: Floats) -> Floats:
        return np.clip((ratio - level) / profile.noise - _EDGE_SIGMAS, -_MAX_GATE_EVIDENCE, _MAX_GATE_EVIDENCE)

    needed = least_excess(clear)
    is_core = (thin - clear > np.maximum(needed, criteria.detection_sigmas * thin_noise)) | (
        thick - clear > np.maximum(needed, criteria.detection_sigmas * thick_noise)
    )
    # The mean at the end of a profile rests on fewer gates, and is noisier than stated.
    is_core[-profile.gates_in(THICK_M) // 2 :] = False
    if not is_core.any():
        return []
    base_level = edge_level(clear)
    is_raised = is_core | (thick > base_level + thick_noise)
    raised_runs = np.flatnonzero(np.diff(is_raised, prepend=False, append=False)).reshape(-1, 2)
    runs = [(start, stop) for start, stop in raised_runs if is_core[start:stop].any()]

    base_evidence = evidence(base_level)
    layers: list[tuple[int, int]] = []
    for (start, stop), limit in zip(runs, [start for start, _ in runs[1:]] + [len(ratio)], strict=True):
        peak = start + int(np.argmax(np.where(is_core[start:stop], ratio[start:stop], -np.inf)))
        base = peak - _reach(base_evidence[start:peak][::-1])
        if profile.height_m[base] < BOUNDARY_LAYER_M:
            base = _foot_of_steep_rise(profile, base, peak)
        last_core = start + int(np.flatnonzero(is_core[start:stop])[-1])
        inside = max(peak, last_core - profile.gates_in(THICK_M))
        # A cloud dims its own upper part to less than the air below it, so its top is judged against the air above.
        above = clear.copy()
        above[low:limit] = _carried(ceiling[low:limit][::-1], profile.step_m)[::-1]
        if base > low:
            # A dip that stays brighter than the air below is no gap.
            above = np.minimum(above, clear[base])
        top = inside + 1 + _reach(evidence(edge_level(above))[inside + 1 : limit])
        if layers and (base - layers[-1][1]) * profile.step_m < _MIN_GAP_M:
            base = layers.pop()[0]
        layers.append((int(base), int(top)))
    return layers


def _reach(evidence: Floats) -> int:
    """How many gates, counted outwards from within a layer, most likely still belong to it."""
    return int(np.argmax(np.concatenate([[0], np.cumsum(evidence)])))


def _foot_of_steep_rise(profile: Profile, lowest: int, peak: int) -> int:
    """Low down there is no level air to compare with, but the signal is strong enough to go gate by gate."""
    ratio, height_m = profile.ratio, profile.height_m
    base = lowest + int(np.argmax(ratio[lowest : peak + 1] >= ratio[peak] / 2))
    while base > max(lowest, 1):
        overlap_growth = (height_m[base - 1] / height_m[base - 2]) ** 2
        if ratio[base - 1] <= ratio[base - 2] * (1 + _EDGE_RISE) * overlap_growth:
            break
        base -= 1
    return base


def _clear_air_ceiling(profile: Profile, ceiling: Floats) -> Floats:
    """An upper bound on the ratio of clear air: low down, what is left when the narrow peaks are cut off."""
    gates = profile.gates_in(_MAX_LOW_CLOUD_DEPTH_M)
    without_peaks = maximum_filter1d(minimum_filter1d(ceiling, gates, mode="constant"), gates)
    if profile.is_calibrated:
        without_peaks = np.minimum(without_peaks, _LOW_CLOUD_BACKSCATTER / profile.molecular)
    return np.where(profile.height_m < BOUNDARY_LAYER_M + profile.step_m, without_peaks, ceiling)


def _carried(ceiling: Floats, step_m: float) -> Floats:
    """The ratio of clear air, carried on through the clouds: it may fall freely, but rise only slowly."""
    growth = np.exp(_MAX_CLEAR_GROWTH_PER_M * step_m * np.arange(len(ceiling)))
    return np.minimum.accumulate(ceiling / growth) * growth


def _least_excess(profile: Profile, criteria: Criteria, high_cloud_base_m: float) -> Callable[[Floats], Floats]:
    """By how much the ratio must exceed that of clear air to be cloud rather than aerosol."""
    clean_from_m = min(high_cloud_base_m, _CLEAN_AIR_FROM_M)
    log_backscatter = np.log([_LOW_CLOUD_BACKSCATTER, HIGH_CLOUD_BACKSCATTER])
    backscatter = np.exp(np.interp(profile.height_m, [clean_from_m / 2, clean_from_m], log_backscatter))
    contrast = backscatter / profile.molecular_backscatter
    if profile.is_calibrated:
        return lambda clear: np.maximum(contrast, (criteria.min_scattering_ratio - 1) * clear)
    # Without a calibration, the clear air is taken to hold molecules only.
    factor = np.maximum(np.minimum(contrast, _SURE_CONTRAST), criteria.min_scattering_ratio - 1)
    return lambda clear: factor * clear
