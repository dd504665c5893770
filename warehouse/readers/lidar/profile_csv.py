"""Profiles from any lidar as a plain table, which may carry m44. The format is defined in docs/lidar.md."""

import re

import numpy as np
import pyarrow as pa

from skyhouse.python_models.arrays import Floats, Ints, Times
from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import InputFile, ReadContext, Reader, Reading
from skyhouse.warehouse.readers.delimited import Table, decode_text, find_header, head_text, plain_name, read_table
from skyhouse.warehouse.readers.lidar.csv_layouts import SIGNALS, Cells, layout_of, only_column
from skyhouse.warehouse.readers.lidar.lists import list_column
from skyhouse.warehouse.readers.lidar.origin import SETTINGS_USED, clock_to_utc, lidar_site
from skyhouse.warehouse.readers.placing import to_utc
from skyhouse.warehouse.simulated_mark import SIMULATED_MARK

_MAX_RANGE_KM = 150
# Even in thick cloud most gates stay far below this, in 1/(m sr).
_MAX_MEDIAN_BACKSCATTER = 1e-5
_MAX_GATES_PER_ROW = 10


def _is_header(names: list[str]) -> bool:
    return layout_of(names) is not None


def _recognises(file: InputFile, context: ReadContext) -> bool:
    return find_header(head_text(file), _is_header) is not None


def _read(file: InputFile, context: ReadContext) -> Reading:
    table = read_table(decode_text(file.content), _is_header)
    layout = layout_of(table.header.names)
    assert layout
    cells = layout(table)
    site = lidar_site(context, _lidar_name(table))
    times, notes = _times_utc(cells, context, site)
    heights_m = _heights_m(cells, context, site)
    wavelengths_nm = _wavelengths_nm(cells, table)
    if cells.m44 is not None and np.mean(np.abs(cells.m44) > 1) > 0.5:
        raise RejectedFileError("most values of m44 lie outside -1 to 1; divide the matrix by m11")

    order = np.lexsort((heights_m, wavelengths_nm, times))
    is_first = (np.diff(times[order]).astype(np.int64) != 0) | (np.diff(wavelengths_nm[order]) != 0)
    profiles = np.split(order, np.flatnonzero(is_first) + 1)
    firsts = [rows[0] for rows in profiles]
    gates = [_gates(heights_m[rows], cells.signal[rows], times[rows[0]]) for rows in profiles]

    def on_gates(values: Floats) -> pa.Array:
        return list_column(_spread(values[rows], indices) for rows, (indices, _) in zip(profiles, gates, strict=True))

    shared = {"site_code": site, "kind": _kind(cells), "is_elastic": True, "zenith_deg": 0.0}
    columns = {name: pa.repeat(value, len(profiles)) for name, value in shared.items()} | {
        "time_utc": times[firsts],
        "channel": [f"csv {nm:g} nm" if nm else "csv" for nm in wavelengths_nm[firsts]],
        "wavelength_nm": pa.array(wavelengths_nm[firsts], mask=wavelengths_nm[firsts] == 0),
        "first_range_m": heights_m[firsts],
        "range_step_m": [step_m for _, step_m in gates],
        "signal": on_gates(cells.signal),
    }
    if cells.m44 is not None:
        columns["m44"] = on_gates(cells.m44)
    return Reading(
        {"lidar_signals": pa.table(columns)},
        series=f"{site} {times.min()} {file.name}",
        is_simulated=SIMULATED_MARK in table.header.title,
        notes=notes,
    )


def _lidar_name(table: Table) -> str:
    column = only_column(table, r"(site|station|lidar station|site code|station code)$")
    names = table.text(column).drop_null().unique().to_pylist() if column else []
    if len(names) > 1:
        raise RejectedFileError(f"the file holds both {names[0]!r} and {names[1]!r}; save one file for each lidar")
    return names[0] if names else ""


def _times_utc(cells: Cells, context: ReadContext, site: str) -> tuple[Times, tuple[str, ...]]:
    times, is_utc = cells.times
    if is_utc or re.search(r"\butc\b(?! ?[-+])", cells.time_name):
        return times, ()
    if re.search(r"local|utc", cells.time_name):
        return to_utc(context, site, times).to_numpy(), ()
    return clock_to_utc(context, site, times)


def _heights_m(cells: Cells, context: ReadContext, site: str) -> Floats:
    """Above the lidar."""
    name, words = cells.height_name, set(re.findall(r"[a-z]+", cells.height_name.replace(".", "")))
    if words & {"ft", "feet"}:
        raise RejectedFileError(f"{name!r} is in feet; give it in metres")
    heights_m = cells.heights * (1000 if "km" in words else 1)
    if not _MAX_RANGE_KM < heights_m.max() < _MAX_RANGE_KM * 1000:
        raise RejectedFileError(
            f"{name!r} ends at {heights_m.max():g} m; name the column height_m or height_km to suit"
        )
    elevation_m = getattr(context.settings.sites.get(site), "elevation_m", None)
    if words & {"asl", "amsl", "msl", "sea"}:
        if elevation_m is None:
            raise RejectedFileError(f"{name!r} is above sea level; add [sites.{site}] with its elevation_m")
        return heights_m - elevation_m
    starts_at_lidar = heights_m.min() <= max(elevation_m or 0, 2 * np.diff(np.unique(heights_m)).min(initial=75))
    if name.startswith("alt") and not words & {"agl", "ground"} and not starts_at_lidar:
        raise RejectedFileError(f"{name!r} may be above ground or sea level; name it height_m or altitude_asl_m")
    return heights_m


def _wavelengths_nm(cells: Cells, table: Table) -> Floats:
    """From a column, else the signal's name or the title; 0 where none states it."""
    if cells.wavelength_nm is None:
        stated = re.search(r"(?<![\d.])(\d{3,4}(\.\d+)?) ?nm", plain_name(f"{cells.signal_name} {table.header.title}"))
        return np.full(len(cells.signal), float(stated[1]) if stated else 0)
    is_light = (cells.wavelength_nm >= 200) & (cells.wavelength_nm <= 2500)
    table.require(only_column(table, "wavelength") or "", is_light, "is no lidar's wavelength in nm; correct it")
    return cells.wavelength_nm


def _kind(cells: Cells) -> str:
    name = plain_name(cells.signal_name)
    kind = next((kind for kind, pattern in SIGNALS.items() if re.search(rf"\b{pattern}\b", name)), "power")
    if kind == "attenuated_backscatter" and np.mean(np.abs(cells.signal) > _MAX_MEDIAN_BACKSCATTER) > 0.5:
        # In any unit but 1/(m sr) it still has the right shape.
        return "range_corrected"
    return kind


def _gates(heights_m: Floats, signal: Floats, time: np.datetime64) -> tuple[Ints, float]:
    """The gate of each of a profile's sorted rows, and the depth of a gate. Rows may be missing or rounded."""
    steps_m = np.diff(heights_m)
    if len(clashes := np.flatnonzero((steps_m == 0) & (np.diff(np.nan_to_num(signal)) != 0))):
        raise RejectedFileError(f"two signals are given for {heights_m[clashes[0]]:g} m at {time}; keep one")
    if not steps_m.any():
        raise RejectedFileError(f"the profile at {time} has one height only; give all of its rows the same time")
    gates = np.concatenate([[0], np.cumsum(np.rint(steps_m / np.median(steps_m[steps_m > 0])))])
    step_m = (heights_m[-1] - heights_m[0]) / gates[-1]
    offsets_m = heights_m - heights_m[0] - gates * step_m
    if np.abs(offsets_m).max() > step_m / 4 or gates[-1] > _MAX_GATES_PER_ROW * len(gates):
        raise RejectedFileError(f"the heights at {time} are not evenly spaced; correct or resample them")
    return gates.astype(np.int64), float(step_m)


def _spread(values: Floats, gates: Ints) -> Floats:
    spread = np.full(gates[-1] + 1, np.nan)
    spread[gates] = values
    return spread


READER = Reader("lidar_profile_csv", version=1, recognises=_recognises, read=_read, settings_used=SETTINGS_USED)
