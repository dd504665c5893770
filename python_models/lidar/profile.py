"""From a recorded channel to a profile: background, range correction, and gates of a common depth."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from skyhouse.python_models.arrays import Floats, Mask
from skyhouse.python_models.lidar.background import background
from skyhouse.python_models.lidar.molecular import molecular_backscatter, two_way_transmission
from skyhouse.python_models.lidar.noise import correlation_gates, gate_noise, smooth

GATE_M = 30.0
_MIN_GATES = 40
_WEIGHT_GATES = 15
_CEILING_M = 20_000  # above the highest tropical cirrus
_MAX_RANGE_M = 150_000
_MAX_SIGNAL = 1e25  # anything larger is a fill value
# Keeps the noise of a computed, perfectly smooth profile above zero.
_RELATIVE_PRECISION = 1e-4


@dataclass(frozen=True)
class Channel:
    """One detector's record, summed over the profiles of a sounding."""

    name: str
    kind: str
    """`photon_counting`, `analog`, `power`, `range_corrected`, or `attenuated_backscatter` in 1/(m sr)."""
    wavelength_nm: float
    first_range_m: float
    range_step_m: float
    signal: Floats
    zenith_deg: float = 0
    polarisation: str | None = None
    profiles_summed: int = 1
    shots: int = 0
    m44: Floats | None = None

    @property
    def range_m(self) -> Floats:
        return self.first_range_m + self.range_step_m * np.arange(len(self.signal), dtype=np.float64)


@dataclass(frozen=True)
class Place:
    latitude: float
    elevation_m: float
    high_cloud_base_m: float


@dataclass(frozen=True)
class Profile:
    """A sounding on evenly spaced gates."""

    channel: Channel
    height_m: Floats
    molecular: Floats
    """The attenuated backscatter of clear air, in 1/(m sr)."""
    molecular_transmission: Floats
    ratio: Floats
    """Range-corrected signal over `molecular`: level in clear air, and lower beyond each cloud."""
    noise: Floats
    """The standard deviation of `ratio`."""
    correlation_gates: float
    background_error: Floats
    """The standard error that the background leaves in `ratio`. It does not average out."""
    m44: Floats | None
    is_recorded: Mask
    """False where the record has a gap, which `ratio` bridges."""

    @property
    def is_calibrated(self) -> bool:
        """Whether `ratio` is 1 in clear air, rather than an unknown constant."""
        return self.channel.kind == "attenuated_backscatter"

    @cached_property
    def step_m(self) -> float:
        return float(self.height_m[1] - self.height_m[0])

    @cached_property
    def molecular_backscatter(self) -> Floats:
        return self.molecular / self.molecular_transmission

    @cached_property
    def _weights(self) -> Floats:
        """Smoothed, since a gate's own count sets its noise, and would otherwise favour the low ones."""
        return 1 / np.maximum(smooth(self.noise**2, _WEIGHT_GATES), self.noise**2 / _WEIGHT_GATES)

    def gate_at(self, height_m: float) -> int:
        return int(np.searchsorted(self.height_m, height_m))

    def gates_in(self, depth_m: float) -> int:
        """An odd number, so that a window of them has a middle."""
        return int(depth_m / self.step_m / 2) * 2 + 1

    def level(self, start: int, stop: int) -> tuple[float, float]:
        """The weighted mean of `ratio` over some gates, and its standard error."""
        if stop <= start:
            return 0, np.inf
        weights = self._weights[start:stop]
        total = weights.sum()
        error = np.hypot(np.sqrt(self.correlation_gates / total), weights @ self.background_error[start:stop] / total)
        return float(weights @ self.ratio[start:stop] / total), float(error)

    def smoothed(self, depth_m: float) -> tuple[Floats, Floats]:
        """The ratio averaged over a depth, and the noise of that."""
        gates = self.gates_in(depth_m)
        variance = np.abs(smooth(self.noise**2, gates)) * min(self.correlation_gates / gates, 1)
        return smooth(self.ratio, gates), np.sqrt(variance)


def prepare_profile(channel: Channel, place: Place) -> Profile | None:
    """None where the channel is too short, or holds nothing but a constant."""
    upward = np.cos(np.radians(channel.zenith_deg))
    bins = max(round(GATE_M / (channel.range_step_m * upward)), 1)
    is_known = (np.abs(channel.signal) < _MAX_SIGNAL) & (channel.range_m > 0) & (channel.range_m < _MAX_RANGE_M)
    known = np.flatnonzero(is_known)
    if len(known) < _MIN_GATES * bins or np.ptp(channel.signal[known]) < 1 / _MAX_SIGNAL:
        return None
    bin_weights = np.full(bins, 1 / bins)

    def gated(values: Floats) -> Floats:
        whole_gates = (known[-1] + 1 - known[0]) // bins
        return values[known[0] : known[0] + whole_gates * bins].reshape(-1, bins) @ bin_weights

    range_m = gated(channel.range_m)
    signal = gated(np.interp(np.arange(len(is_known)), known, channel.signal[known]))
    height_m = range_m * upward
    backscatter = molecular_backscatter(height_m + place.elevation_m, channel.wavelength_nm, place.latitude)
    transmission = two_way_transmission(backscatter, channel.range_step_m * bins)
    molecular = backscatter * transmission
    gain = range_m**2 / molecular

    shot_noise, background_error = np.zeros_like(signal), 0.0
    if channel.kind in ("range_corrected", "attenuated_backscatter"):
        ratio = signal / molecular
    else:
        sky, background_error = background(signal, 1 / gain)
        ratio = (signal - sky) * gain
        if channel.kind == "photon_counting" or (channel.kind == "power" and not (channel.signal[known] % 1).any()):
            # Where most gates count nothing, the scatter between gates would make a cloud of any stray photon.
            shot_noise = np.sqrt(np.maximum(signal * bins, 1)) / bins * gain

    kept = slice(np.searchsorted(height_m, _CEILING_M))
    ratio = ratio[kept]
    if len(ratio) < _MIN_GATES or np.abs(ratio).max() < 1 / _MAX_SIGNAL:
        return None
    correlation = correlation_gates(ratio / gain[kept])
    noise = np.maximum(gate_noise(ratio, gain[kept], correlation), shot_noise[kept])
    noise = np.maximum(noise, _RELATIVE_PRECISION * np.abs(ratio).mean())
    is_recorded = gated(is_known.astype(np.float64))[kept] > 0
    m44 = None
    if channel.m44 is not None:
        with np.errstate(invalid="ignore"):
            m44 = (gated(np.nan_to_num(channel.m44)) / gated(np.isfinite(channel.m44).astype(np.float64)))[kept]
    return Profile(
        channel=channel,
        height_m=height_m[kept],
        molecular=molecular[kept],
        molecular_transmission=transmission[kept],
        ratio=ratio,
        noise=noise,
        correlation_gates=correlation,
        background_error=background_error * gain[kept],
        m44=m44,
        is_recorded=is_recorded,
    )
