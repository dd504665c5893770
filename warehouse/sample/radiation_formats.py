"""A simulated month laid out as BSRN, PANGAEA and NOAA publish it. Each format gives file names and their bytes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from skyhouse.python_models.arrays import Floats
from skyhouse.python_models.simulation.weather import Station
from skyhouse.warehouse.simulated_mark import SIMULATED_MARK

Files = Iterator[tuple[str, bytes]]
Column = NDArray[np.bytes_]

# PANGAEA's name for each reading, and its decimals.
PANGAEA_COLUMNS = {
    "swd_w_m2": ("SWD [W/m**2]", 0),
    "dni_w_m2": ("DIR [W/m**2]", 0),
    "dif_w_m2": ("DIF [W/m**2]", 0),
    "lwd_w_m2": ("LWD [W/m**2]", 0),
    "swu_w_m2": ("SWU [W/m**2]", 0),
    "lwu_w_m2": ("LWU [W/m**2]", 0),
    "air_temperature_c": ("T2 [°C]", 1),
    "relative_humidity_pct": ("RH [%]", 1),
    "pressure_hpa": ("PoPoPoPo [hPa]", 0),
}
# The twenty value and flag pairs of a NOAA row; None is a quantity that is not simulated.
NOAA_COLUMNS = (
    *("swd_w_m2", "swu_w_m2", "dni_w_m2", "dif_w_m2", "lwd_w_m2", None, None, "lwu_w_m2"),
    *[None] * 7,
    *("air_temperature_c", "relative_humidity_pct", None, None, "pressure_hpa"),
)


@dataclass(frozen=True)
class Month:
    """Rows within one calendar month, with times as the format labels them."""

    station: Station
    edition: int
    times: pd.DatetimeIndex
    values: dict[str, Floats]
    oktas: dict[pd.Timestamp, int]


def bsrn_archive(month: Month) -> Files:
    station, times, values = month.station, month.times, month.values
    header = [
        "*U0001",
        f" 99 {times[0].month:2d} {times[0].year} {month.edition:2d}",
        "".join(f"{quantity:10d}" for quantity in (2, 3, 4, 5, 21, 22, 23, 131)),
        "".join(f"{quantity:10d}" for quantity in (132, *[-1] * 7)),
        "*U0003",
        f"{SIMULATED_MARK}: these are not measurements.",
        *("*U0004", " -1 -1 -1", "  1  2", "XXX", f"{'XXX':20} XXX", f"{'XXX':15} XXX"),
        f" {station.latitude + 90:7.3f} {station.longitude + 180:7.3f} {station.elevation_m:4.0f} XXXXX",
        " -1 -1 -1",
        "  -1 -1" * 11,
        "*U0100\n",
    ]

    def block(name: str) -> list[Column | bytes]:
        return [_column(values[name], 7, 0, "-999"), b" -99.9 -999 -999"]

    stamp = [_column(times.day, 3), _column(times.hour * 60 + times.minute, 5)]
    basic = _rows(
        *(*stamp, *block("swd_w_m2"), *block("dni_w_m2"), b"\n" + b" " * 8, *block("dif_w_m2"), *block("lwd_w_m2")),
        _column(values["air_temperature_c"], 9, 1, "-99.9"),
        _column(values["relative_humidity_pct"], 6, 1, "-99.9"),
        _column(values["pressure_hpa"], 5, 0, "-999"),
    )
    upward = _rows(*stamp, *block("swu_w_m2"), *block("lwu_w_m2"), b"   -999 -99.9 -999 -999")
    content = "\n".join(header).encode() + basic.tobytes() + b"*U0300\n" + upward.tobytes()
    if month.oktas:
        reports = (f"{time:%d%H}9 99999 {oktas}//// 1//// 8////\n" for time, oktas in month.oktas.items())
        content += ("*U1000\n" + "".join(reports)).encode()
    yield f"{station.code.lower()}{times[0]:%m%y}.dat", content


def pangaea_tab(month: Month) -> Files:
    station, times = month.station, month.times
    position = f"LATITUDE: {station.latitude:.6f} * LONGITUDE: {station.longitude:.6f}"
    present = {name: layout for name, layout in PANGAEA_COLUMNS.items() if np.isfinite(month.values[name]).any()}
    header = [
        "/* DATA DESCRIPTION:",
        f"Citation:\tSkyhouse: Basic and other measurements of radiation at station {station.code} ({times[0]:%Y-%m}).",
        f"Coverage:\t{position}",
        f"Event(s):\t{station.code} * {position} * ELEVATION: {station.elevation_m:.1f} m",
        f"Comment:\t{SIMULATED_MARK}: these are not measurements. Edition {month.edition}.",
        "*/",
        "\t".join(["Date/Time", "Height [m]", *(title for title, _ in present.values())]) + "\n",
    ]
    cells: list[Column | bytes] = [times.to_numpy().astype("datetime64[m]").astype("S16"), b"\t2"]
    for name, (_, decimals) in present.items():
        cells += [b"\t", _column(month.values[name], 6, decimals)]
    content = "\n".join(header).encode() + _rows(*cells).tobytes().replace(b" ", b"")
    yield f"{station.code}_radiation_{times[0]:%Y-%m}.tab", content


def noaa_gml_daily(month: Month) -> Files:
    station, times = month.station, month.times
    header = (
        f" {station.code} {SIMULATED_MARK}\n"
        f" {station.latitude:8.3f} {station.longitude:8.3f} {station.elevation_m:4.0f} m version {month.edition}\n"
    )
    cells: list[Column | bytes] = [_column(times.year, 5), _column(times.day_of_year, 4)]
    cells += [_column(part, 3) for part in (times.month, times.day, times.hour, times.minute)]
    cells += [_column(times.hour + times.minute / 60, 7, 3), _column(month.values["solar_zenith_deg"], 7, 2)]
    for name in NOAA_COLUMNS:
        if name is None:
            cells.append(b" -9999.9 1")
        else:
            readings = month.values[name]
            cells += [_column(readings, 8, 1, "-9999.9"), np.where(np.isnan(readings), b" 1", b" 0")]
    rows, days = _rows(*cells), times.normalize()
    for day in days.unique():
        yield f"{station.code.lower()}{day:%y%j}.dat", header.encode() + rows[days == day].tobytes()


FORMATS: dict[str, Callable[[Month], Files]] = {
    layout.__name__: layout for layout in (bsrn_archive, pangaea_tab, noaa_gml_daily)
}


def _column(values: ArrayLike, width: int, decimals: int = 0, missing: str = "") -> Column:
    """Right-aligned text. Formatting each distinct value once is what makes the writers fast."""
    codes, distinct = pd.factorize(np.round(np.asarray(values, float), decimals) + 0.0)  # adding 0.0 turns -0 into 0
    texts = [f"{value:{width}.{decimals}f}" for value in distinct.tolist()]
    return np.array([*texts, missing.rjust(width)], f"S{width}")[codes]


def _rows(*cells: Column | bytes) -> NDArray[np.void]:
    """Columns and fixed text side by side, one record per line."""
    columns = [np.asarray(cell) for cell in (*cells, b"\n")]
    return np.rec.fromarrays(np.broadcast_arrays(*columns))
