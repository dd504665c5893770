"""Random numbers that are a function of time, so that a minute is the same whatever period is asked for."""

from dataclasses import dataclass
from hashlib import blake2b

import numpy as np
from scipy.special import ndtri

from skyhouse.python_models.arrays import Floats, Ints


@dataclass(frozen=True)
class Noise:
    """Independent named streams over `minutes`, counted from 1970."""

    key: str
    minutes: Ints

    def uniform(self, stream: str, block_minutes: int = 1) -> Floats:
        """Uniform on (0, 1) and constant within each block of time."""
        return self._draw(stream, self.minutes // block_minutes)

    def normal(self, stream: str, scale_minutes: int = 1) -> Floats:
        """Standard normal at every minute, gliding between independent draws `scale_minutes` apart."""
        knot, phase = np.divmod(self.minutes, scale_minutes)
        first = knot.min()
        draws = ndtri(self._draw(stream, np.arange(first, knot.max() + 2)))
        angle = np.arange(scale_minutes) * (np.pi / 2 / scale_minutes)
        return np.cos(angle)[phase] * draws[knot - first] + np.sin(angle)[phase] * draws[knot - first + 1]

    def _draw(self, stream: str, counters: Ints) -> Floats:
        """The SplitMix64 generator (Steele et al. 2014), which can jump to any position."""
        start = np.frombuffer(blake2b(f"{self.key}/{stream}".encode(), digest_size=8).digest(), "<u8")
        bits = start + counters.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
        bits = (bits ^ (bits >> 30)) * np.uint64(0xBF58476D1CE4E5B9)
        bits = (bits ^ (bits >> 27)) * np.uint64(0x94D049BB133111EB)
        return (((bits ^ (bits >> 31)) >> 12) + 0.5) / 2.0**52
