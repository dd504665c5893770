"""Simulated lidar soundings, written as CSV profiles with m44 and as raw Licel files."""

from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
import pandas as pd

from skyhouse.python_models.arrays import Floats, Mask, Times
from skyhouse.python_models.simulation.lidar import FOG, PlantedLayer, SimulatedLidar, random_cirrus
from skyhouse.warehouse.simulated_mark import SIMULATED_MARK

LIDAR = SimulatedLidar(gate_m=60, max_range_m=18_000, counts_from_10_km=2000)
_STRATUS = PlantedLayer(base_m=900, top_m=1400, optical_depth=15, lidar_ratio_sr=18)
_SESSION_PROFILES = 18
_PROFILE_LENGTH = timedelta(minutes=5)
_LASER_HZ = 30


def write_lidar_sample(
    folder: Path,
    site_code: str,
    times_utc: Times,
    has_high_cloud: Mask,
    is_blocked: Mask,
    rng: np.random.Generator,
    is_day: Mask | None = None,
) -> list[Path]:
    """One profile for each time, and after the last visible cirrus a session of Licel files that follows it."""
    is_day = np.zeros(len(times_utc), bool) if is_day is None else is_day
    profiles = []
    for has_cirrus, blocked, day in zip(has_high_cloud, is_blocked, is_day, strict=True):
        layers = [random_cirrus(rng)] if has_cirrus else []
        if blocked:
            layers.append(FOG if rng.random() < 0.3 else _STRATUS)
        profiles.append(LIDAR.sound(layers, day, rng))
    folder.mkdir(parents=True, exist_ok=True)
    paths = [write_profile_csv(folder / "lidar_profiles.csv", site_code, times_utc, LIDAR, profiles)]
    for start in np.sort(times_utc[has_high_cloud & ~is_blocked])[-1:]:
        paths += _write_session(folder, site_code, start.astype("datetime64[s]").item() + _PROFILE_LENGTH, rng)
    return paths


def write_profile_csv(
    path: Path, site_code: str, times_utc: Times, lidar: SimulatedLidar, profiles: list[tuple[Floats, Floats]]
) -> Path:
    counts, m44 = np.concatenate(profiles, axis=1)
    rows = {
        "site": site_code,
        "time_utc": np.repeat(np.datetime_as_string(times_utc, "s"), len(lidar.range_m)),
        "height_m": np.tile(lidar.range_m, len(profiles)),
        "counts": counts.astype(np.int64),
        "m44": m44.round(2),
    }
    title = f"# {SIMULATED_MARK}, {lidar.wavelength_nm:g} nm\n"
    path.write_text(title + pd.DataFrame(rows).to_csv(index=False, lineterminator="\n"), encoding="utf-8")
    return path


def write_licel(folder: Path, site_code: str, start: datetime, lidar: SimulatedLidar, counts: Floats) -> Path:
    """One photon-counting channel. The position is left unset, as the site's settings give it."""
    path = folder / f"S{start:%y}{start.month:X}{start:%d%H.%M%S}"
    shots = _LASER_HZ * _PROFILE_LENGTH.seconds
    lines = (
        f"{path.name} {SIMULATED_MARK}",
        f"{site_code:8} {start:%d/%m/%Y %H:%M:%S} {start + _PROFILE_LENGTH:%d/%m/%Y %H:%M:%S} 0000 0000.0 0000.0 00",
        f"{shots:07} {_LASER_HZ:04} 0000000 0000 01",
        f"1 1 1 {len(counts):05} 1 0800 {lidar.gate_m:.2f} {lidar.wavelength_nm:05.0f}.o"
        f" 0 0 00 000 00 {shots:06} 3.1746 BC0",
    )
    header = "".join(f" {line}\r\n" for line in lines) + "\r\n"
    path.write_bytes(header.encode() + counts.astype("<u4").tobytes() + b"\r\n")
    return path


def _write_session(folder: Path, site_code: str, start: datetime, rng: np.random.Generator) -> list[Path]:
    """A cirrus that sinks and thickens."""
    cirrus, paths = PlantedLayer(base_m=9600, top_m=10_400, optical_depth=0.05), []
    for index in range(_SESSION_PROFILES):
        cirrus = replace(
            cirrus,
            base_m=cirrus.base_m + rng.normal(-80, 70),
            top_m=cirrus.top_m + rng.normal(0, 40),
            optical_depth=cirrus.optical_depth * rng.uniform(0.95, 1.3),
        )
        counts, _ = LIDAR.sound([cirrus], is_day=False, rng=rng)
        paths.append(write_licel(folder, site_code, start + index * _PROFILE_LENGTH, LIDAR, counts))
    return paths
