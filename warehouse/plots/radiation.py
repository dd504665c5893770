"""A day's measured and clear-sky fluxes, cloud fractions and labels."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.dates import HourLocator
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from skyhouse.warehouse import figure_style as style
from skyhouse.warehouse.database import Connection

# A row of several minutes is repeated for each, so that only true gaps break a line.
_MINUTES = """
    with predictions as (
        select time_utc, sky_condition as predicted_condition
        from marts.sky_predictions
        where station_code = $code and time_utc >= $start and time_utc < $stop and model = 'skyhouse'
    )
    select *, date_trunc('minute', time_utc) + to_minutes(unnest(range(step_minutes))) as minute
    from marts.sky_minutes left join predictions using (time_utc)
    where station_code = $code and time_utc >= $start and time_utc < $stop
    order by time_utc
"""
_REPORTS = """
    select time_utc, total_cloud_fraction
    from marts.cloud_observations
    where site_code = $code and time_utc >= $start and time_utc < $stop and total_cloud_fraction is not null
"""
_CLEAR_SKY = {"color": style.BLACK, "linestyle": "--", "linewidth": 0.9}
_PANELS: dict[str, list[tuple[str, str, dict[str, Any]]]] = {
    "Downward shortwave\n(W/m²)": [
        ("swd_best_w_m2", "Total", {"color": style.SHORTWAVE_COLOUR, "linewidth": 1.7}),
        ("swd_clear_w_m2", "Total, clear sky", _CLEAR_SKY),
        ("dif_w_m2", "Diffuse", {"color": style.GREEN, "linewidth": 0.8}),
        ("dif_clear_w_m2", "Diffuse, clear sky", _CLEAR_SKY | {"linestyle": ":"}),
    ],
    "Downward longwave\n(W/m²)": [
        ("lwd_w_m2", "All sky", {"color": style.LONGWAVE_COLOUR}),
        ("lwd_clear_w_m2", "Clear sky", _CLEAR_SKY),
    ],
    "Cloud fraction": [
        ("cloud_fraction_sw", "From shortwave", {"color": style.SHORTWAVE_COLOUR, "zorder": 3}),
        ("cloud_fraction_lw", "From longwave", {"color": style.LONGWAVE_COLOUR}),
    ],
}
_STRIPS = {"sky_condition": "Label", "predicted_condition": "Classifier"}
_SUNRISE_ZENITH_DEG = 90


def draw_radiation(figure: Figure, connection: Connection, code: str, start: datetime, stop: datetime) -> Axes:
    """Returns the axes that show the time."""
    day = {"code": code, "start": start, "stop": stop}
    edges = pd.date_range(start, stop, freq="min")
    rows = connection.execute(_MINUTES, day).df()
    minutes = rows.drop_duplicates("minute", keep="last").set_index("minute").reindex(edges[:-1])
    reports = connection.execute(_REPORTS, day).df()

    panels = list(_PANELS.items())
    if minutes["solar_zenith_deg"].min() > _SUNRISE_ZENITH_DEG:
        del panels[0]
    figure.set_size_inches(7.2, 1.1 + 1.55 * len(panels))
    *curves, strips = figure.subplots(len(panels) + 1, sharex=True, height_ratios=[4] * len(panels) + [1.1])
    for axes, (quantity, lines) in zip(curves, panels, strict=True):
        axes.set_ylabel(quantity)
        for column, label, look in lines:
            _draw_curve(axes, minutes[column], {"label": label, "linewidth": 1} | look)
    fraction = curves[-1]
    fraction.set_ylim(-0.05, 1.05)
    if len(reports):
        look = {"markerfacecolor": "white", "color": style.BLACK, "zorder": 4, "clip_on": False}
        fraction.plot(reports["time_utc"], reports["total_cloud_fraction"], "o", label="Observer", **look)
    for axes in curves:
        if axes.lines:
            _legend_above(axes, axes.lines)
        else:
            axes.text(0.5, 0.5, "No values on this day", transform=axes.transAxes, ha="center", color=style.GREY)
            axes.set_yticks([])
    _draw_strips(strips, minutes, edges)
    strips.set_xlim(edges[0], edges[-1])
    strips.xaxis.set_major_locator(HourLocator(range(0, 24, 3)))
    figure.align_ylabels(curves)
    return strips


def _draw_curve(axes: Axes, values: pd.Series, look: dict[str, Any]) -> None:
    if values.notna().any():
        # A line would not show a value between two gaps.
        is_alone = values.notna() & values.shift(1).isna() & values.shift(-1).isna()
        axes.plot(values, marker="." if is_alone.any() else "", markersize=2, markevery=list(is_alone), **look)


def _draw_strips(axes: Axes, minutes: pd.DataFrame, edges: pd.DatetimeIndex) -> None:
    colours = style.SKY_CONDITION_COLOURS
    shown = [column for column in _STRIPS if column == "sky_condition" or minutes[column].notna().any()]
    numbers = {condition: number for number, condition in enumerate(colours)}
    colour_map = ListedColormap(list(colours.values()))
    for row, column in enumerate(shown):
        cells = [minutes[column].map(numbers).astype(float)]
        axes.pcolormesh(
            edges, [row - 0.42, row + 0.42], cells, cmap=colour_map, vmin=0, vmax=len(colours), rasterized=True
        )
    axes.set_yticks(range(len(shown)), [_STRIPS[column] for column in shown])
    axes.set_ylim(len(shown) - 0.4, -0.5)
    axes.tick_params(left=False)
    axes.spines["left"].set_visible(False)
    _legend_above(axes, [Patch(color=colour, label=condition.capitalize()) for condition, colour in colours.items()])


def _legend_above(axes: Axes, handles: Sequence[Artist]) -> None:
    axes.legend(handles=handles, ncols=len(handles), loc="lower left", bbox_to_anchor=(0, 1), borderaxespad=0)
