"""The atmosphere with and without high cloud, before any model."""

from itertools import combinations_with_replacement

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from skyhouse.warehouse.report.marts import Marts
from skyhouse.warehouse.report.parts import Exhibit, Heading, Part, Section
from skyhouse.warehouse.report.plots import finished
from skyhouse.warehouse.report.wording import HIGH_CLOUD_COLOURS, NEEDS_STUDY

_QUANTITIES = {
    "mean_temperature_k": "Temperature\n(K)",
    "mean_pressure_hpa": "Pressure\n(hPa)",
    "mean_relative_humidity_pct": "Rel. humidity\n(%)",
    "mean_absolute_humidity_g_m3": "Abs. humidity\n(g/m³)",
    "mean_wind_speed_m_s": "Wind speed\n(m/s)",
}
_MOST_DOTS = 1500
_LEGEND = {f"high cloud {state}": colour for state, colour in HIGH_CLOUD_COLOURS.items()}


def section(marts: Marts) -> Section:
    cases = f"""
        from marts.high_cloud_cases where is_filtered and columns({list(_QUANTITIES)}) is not null
        qualify row_number() over (partition by site_code order by hash(time_utc)) <= {_MOST_DOTS}
        order by hash(time_utc)
    """
    pairs = Exhibit(
        "Pair plot",
        f"Means from 6 to 12 km for up to {_MOST_DOTS:,} cases of the study's filtered sample, without the most "
        "extreme few. Histograms lie on the diagonal. Where the colours part, the quantities tell of high cloud.",
        marts.per_site(cases, _pair_plot),
        mart="high_cloud_cases",
        needs="Load ERA5 or radiosonde profiles that reach 12 km, and observers' reports, for one site.",
        origin="High-cloud study, Figure 3",
        legend=_LEGEND,
    )
    projection = Exhibit(
        "UMAP projection",
        "Similar profiles lie close together. The projection never saw the reports, so any parting of the colours is "
        "the atmosphere's own.",
        marts.plots("from marts.high_cloud_projection order by hash(time_utc)", _draw_projection),
        mart="high_cloud_projection",
        needs=f'Install UMAP with `pip install ".[study]"` in the clone. {NEEDS_STUDY}',
        origin="High-cloud study, Figure 4",
        legend=_LEGEND,
    )
    return Section("High cloud and the atmosphere", [pairs, projection])


def _pair_plot(code: str, cases: pd.DataFrame) -> list[Part]:
    # One wild profile would squeeze all the others into a corner.
    values = cases[list(_QUANTITIES)]
    lowest, highest = values.quantile(0.003, interpolation="lower"), values.quantile(0.997, interpolation="higher")
    cases = cases[(values.ge(lowest) & values.le(highest)).all(axis="columns")]
    figure, names = Figure(figsize=(6.6, 6.2)), list(_QUANTITIES)
    grid = figure.add_gridspec(len(names), len(names), left=0.12, right=0.98, bottom=0.11, top=0.97, wspace=0.1)
    for (column, x), (row, y) in combinations_with_replacement(enumerate(names), 2):
        axes = figure.add_subplot(grid[row, column])
        axes.locator_params(nbins=3, steps=[1, 2, 5])
        axes.tick_params(labelsize=7.5)
        if x == y:
            edges = np.histogram_bin_edges(cases[x], 20)
            for state, colour in HIGH_CLOUD_COLOURS.items():
                axes.stairs(np.histogram(cases[x][cases["high_cloud"] == state], edges)[0], edges, color=colour)
        else:
            _draw_dots(axes, cases, x, y)
        if row == len(names) - 1:
            axes.set_xlabel(_QUANTITIES[x])
        else:
            axes.set_xticks([])
        if column == 0 and x != y:
            axes.set_ylabel(_QUANTITIES[y])
        else:
            axes.set_yticks([])
    description = "Temperature, pressure, humidity and wind speed against one another"
    return [finished(figure, Heading.of(code, cases), description)]


def _draw_projection(axes: Axes, cases: pd.DataFrame) -> None:
    _draw_dots(axes, cases, "umap_1", "umap_2")
    axes.set(xlabel="UMAP 1 (no unit)", ylabel="UMAP 2 (no unit)")


def _draw_dots(axes: Axes, cases: pd.DataFrame, x: str, y: str) -> None:
    """The rows come shuffled, so that neither colour covers the other."""
    colours = cases["high_cloud"].map(HIGH_CLOUD_COLOURS)
    axes.scatter(cases[x], cases[y], 5, colours, alpha=0.6, linewidths=0, rasterized=True)
