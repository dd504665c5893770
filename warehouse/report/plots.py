"""Plots as wide as a phone. A laptop shows several side by side, so their text keeps its size on both."""

import base64
import io
import warnings
from collections.abc import Callable

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from skyhouse.warehouse.figure_style import BLACK, GREY, mark_simulated
from skyhouse.warehouse.report.parts import Heading, Plot

Draw = Callable[[Axes, pd.DataFrame], None]

_SIZE_IN = (3.5, 2.6)
BOX_QUANTILES = [0.05, 0.25, 0.5, 0.75, 0.95]


def plot(title: str, rows: pd.DataFrame, draw: Draw) -> Plot:
    # Fixed margins, since a layout engine would double the time.
    figure = Figure(figsize=_SIZE_IN)
    axes = figure.add_axes((0.19, 0.18, 0.77, 0.74))
    axes.locator_params(nbins=5)
    draw(axes, rows)
    description = " against ".join(filter(None, [axes.get_ylabel(), axes.get_xlabel()]))
    return finished(figure, Heading.of(title, rows), description)


def finished(figure: Figure, heading: Heading, description: str) -> Plot:
    if heading.is_simulated:
        mark_simulated(figure)
    image = io.BytesIO()
    with warnings.catch_warnings():
        # The browser sets the text, and has fonts for scripts that matplotlib lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(image, format="svg", metadata={"Date": None})
    return Plot(heading, description, data_uri(image, "svg+xml"), is_wide=figure.get_figwidth() > _SIZE_IN[0])


def data_uri(image: io.BytesIO, image_type: str) -> str:
    return f"data:image/{image_type};base64,{base64.b64encode(image.getvalue()).decode()}"


def draw_boxes(axes: Axes, places: pd.Series, quantiles: pd.Series, colour: str, width_pt: float) -> None:
    """Upright box plots, each from a list of `BOX_QUANTILES`."""
    lowest, lower, median, upper, highest = zip(*quantiles, strict=True)
    axes.vlines(places, lowest, highest, colour, linewidth=1)
    axes.vlines(places, lower, upper, colour, linewidth=width_pt)
    axes.plot(places, median, "_", color=BLACK, markersize=width_pt + 2, markeredgewidth=1.5)


def draw_diagonal(axes: Axes, xlabel: str, ylabel: str) -> None:
    axes.plot([0, 1], [0, 1], ":", color=GREY, linewidth=1)
    axes.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), xlabel=xlabel, ylabel=ylabel)


def set_whole_number_axis(axes: Axes, values: pd.Series) -> None:
    axes.set_xlim(values.min() - 0.7, values.max() + 0.7)
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, min_n_ticks=1))
