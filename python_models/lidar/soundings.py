"""From rows of recorded signals to rows of retrieved soundings."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Any

import numpy as np
import pyarrow as pa

from skyhouse.python_models.arrays import Floats
from skyhouse.python_models.lidar.boundaries import Criteria
from skyhouse.python_models.lidar.channels import best_profile
from skyhouse.python_models.lidar.layers import retrieve
from skyhouse.python_models.lidar.profile import Channel, Place
from skyhouse.python_models.lidar.schema import SOUNDING_SCHEMA

Row = dict[str, Any]

_BATCH_BINS = 10_000_000
# Profiles are added up only where all of these agree.
_SETUP = ("channel", "kind", "wavelength_nm", "first_range_m", "range_step_m", "zenith_deg", "polarisation", "bins")


def periods(contents: pa.Table) -> Iterator[tuple[datetime, datetime]]:
    """The first and last times of batches that hold whole soundings and fit in memory. A month of raw files may not."""
    times, slots, bins = (contents[name].to_numpy() for name in ("time_utc", "sounding_slot", "bins"))
    latest_slots = np.maximum.accumulate(slots)
    batches = np.cumsum(bins)[np.searchsorted(latest_slots, latest_slots)] // _BATCH_BINS
    for batch in np.unique(batches):
        yield times[batches == batch][0].item(), times[batches == batch][-1].item()


def retrieve_soundings(signals: pa.Table, place: Place, criteria: Criteria) -> pa.Table:
    """One row for each `sounding_slot` among rows of `stg_lidar_signals` that are in order of time."""
    slots = defaultdict(list)
    for row in _rows(signals):
        slots[row["sounding_slot"]].append(row)
    return pa.Table.from_pylist([_sounding(rows, place, criteria) for rows in slots.values()], SOUNDING_SCHEMA)


def _rows(signals: pa.Table) -> Iterator[Row]:
    rows = signals.drop_columns(["signal", "m44"]).to_pylist()
    for row, signal, m44 in zip(rows, signals["signal"], signals["m44"], strict=True):
        yield row | {"signal": _array(signal), "m44": _array(m44)}


def _array(values: pa.ListScalar) -> Floats | None:
    return values.values.to_numpy(zero_copy_only=False) if values.is_valid else None


def _sounding(rows: list[Row], place: Place, criteria: Criteria) -> Row:
    setups = defaultdict(list)
    for row in rows:
        setups[tuple(row[name] for name in _SETUP)].append(row)
    sounding = {
        "site_code": rows[0]["site_code"],
        "month": rows[0]["time_utc"].date().replace(day=1),
        "time_utc": rows[0]["time_utc"],
        "end_time_utc": max(row["end_time_utc"] for row in rows),
        "profile_count": len({row["time_utc"] for row in rows}),
    }
    profile = best_profile([_add_up(same) for same in setups.values()], place)
    if profile is None:
        return sounding | {"can_see_cirrus": False, "layers": []}
    retrieval, channel = retrieve(profile, criteria, place.high_cloud_base_m), profile.channel
    signal = profile.ratio * profile.molecular / channel.profiles_summed
    return sounding | {
        "can_see_cirrus": retrieval.can_see_cirrus,
        "layers": [vars(layer) for layer in retrieval.layers],
        "channel": channel.name,
        "wavelength_nm": channel.wavelength_nm,
        "is_calibrated": profile.is_calibrated,
        "first_height_m": profile.height_m[0],
        "height_step_m": profile.step_m,
        "range_corrected_signal": signal.astype(np.float32),
    }


def _add_up(rows: list[Row]) -> Channel:
    """Counts are summed, so that their number still tells their noise. A calibrated signal is averaged."""
    first = rows[0]
    summed = 1 if first["kind"] == "attenuated_backscatter" else len(rows)
    m44 = [row["m44"] for row in rows if row["m44"] is not None]
    return Channel(
        name=first["channel"],
        **{name: first[name] for name in _SETUP[1:-1]},
        signal=_scaled_mean([row["signal"] for row in rows], summed),
        profiles_summed=summed,
        shots=sum(row["shots"] or 0 for row in rows),
        m44=_scaled_mean(m44, 1) if m44 else None,
    )


def _scaled_mean(profiles: list[Floats], factor: int) -> Floats:
    """NaN only where every profile has a gap."""
    stacked = np.array(profiles)
    with np.errstate(invalid="ignore"):
        return np.nansum(stacked, axis=0) * factor / np.isfinite(stacked).sum(axis=0)
