"""A day's lidar signal by time and height, with the layers found in it."""

from datetime import datetime

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from skyhouse.python_models.arrays import Floats
from skyhouse.warehouse import figure_style as style
from skyhouse.warehouse.database import Connection

# SQL for a sounding that a logarithmic scale can show.
HAS_SIGNAL = "list_max(range_corrected_signal) > 0"
# A sounding of unknown length is drawn five minutes wide, and none reaches into the next.
_SOUNDINGS = f"""
    select
        *,
        least(
            if(end_time_utc > time_utc, end_time_utc, time_utc + interval 5 minutes),
            lead(time_utc) over (order by time_utc)
        ) as shown_until_utc,
        first_height_m + height_step_m * len(range_corrected_signal) as last_height_m
    from marts.lidar_profiles
    where site_code = $code and time_utc >= $start and time_utc < $stop and {HAS_SIGNAL}
    order by time_utc
"""
_LAYERS = """
    select time_utc, base_height_m, top_height_m, is_top_apparent
    from marts.lidar_layers
    where site_code = $code and time_utc >= $start and time_utc < $stop
"""
_COLOUR_QUANTILES = (0.05, 0.998)


def draw_lidar(figure: Figure, connection: Connection, code: str, start: datetime, stop: datetime) -> Axes:
    """Returns the axes that show the time."""
    day = {"code": code, "start": start, "stop": stop}
    soundings = connection.execute(_SOUNDINGS, day).df()
    layers = connection.execute(_LAYERS, day).df().merge(soundings[["time_utc", "shown_until_utc"]])
    figure.set_size_inches(7.2, 3.8)
    axes = figure.subplots()
    _draw_signal(figure, axes, soundings)
    _draw_layers(axes, layers)
    axes.set_ylabel("Height above ground (km)")
    return axes


def _draw_signal(figure: Figure, axes: Axes, soundings: pd.DataFrame) -> None:
    step_m = soundings["height_step_m"].min()
    edges_m = np.arange(0, soundings["last_height_m"].max(), step_m)
    signal = np.array([_at_heights(sounding, edges_m[1:] - step_m / 2) for _, sounding in soundings.iterrows()])
    is_calibrated = soundings["is_calibrated"].all()
    if not is_calibrated:
        # Each channel has units of its own, and the one searched may change at dawn.
        for rows in soundings.groupby(["channel", "is_calibrated"]).indices.values():
            signal[rows] /= np.median(signal[rows][signal[rows] > 0])
    low, high = np.log10(np.quantile(signal[signal > 0], _COLOUR_QUANTILES))

    # Every second column is the pause between two soundings. Noise below zero takes the lowest colour.
    cells = np.full((2 * len(signal) - 1, signal.shape[1]), np.nan)
    cells[::2] = np.log10(np.maximum(signal, 10**low))
    times = soundings[["time_utc", "shown_until_utc"]].to_numpy().ravel()
    mesh = axes.pcolormesh(times, edges_m / 1000, cells.T, vmin=low, vmax=high, rasterized=True)
    quantity = "attenuated backscatter (1/(m sr))" if is_calibrated else "range-corrected signal (relative)"
    wavelengths = ", ".join(f"{wavelength:g}" for wavelength in sorted(set(soundings["wavelength_nm"])))
    figure.colorbar(mesh, label=f"log₁₀ {quantity}\nat {wavelengths} nm", extend="both", pad=0.02)


def _at_heights(sounding: pd.Series, heights_m: Floats) -> Floats:
    signal = np.ma.filled(sounding["range_corrected_signal"], np.nan)
    gates = np.rint((heights_m - sounding["first_height_m"]) / sounding["height_step_m"]).astype(int)
    return np.where((gates >= 0) & (gates < len(signal)), signal.take(gates, mode="clip"), np.nan).astype(float)


def _draw_layers(axes: Axes, layers: pd.DataFrame) -> None:
    middles = layers["time_utc"] + (layers["shown_until_utc"] - layers["time_utc"]) / 2
    is_apparent = layers["is_top_apparent"]
    marks = (
        ("Cloud base", layers["base_height_m"], "^", style.VERMILION),
        ("Cloud top", layers["top_height_m"].mask(is_apparent), "v", "white"),
        ("Apparent top, nothing seen above", layers["top_height_m"].where(is_apparent), "o", style.SKY_BLUE),
    )
    size = 2.5 if len(layers) > 100 else 4
    for label, heights_m, marker, colour in marks:
        if heights_m.notna().any():
            axes.plot(middles, heights_m / 1000, marker, color=colour, label=label, ms=size, mec=style.BLACK, mew=0.3)
    if axes.lines:
        axes.legend(ncols=len(marks), loc="lower left", bbox_to_anchor=(0, 1), borderaxespad=0, markerscale=1.6)
