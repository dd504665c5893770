"""How every figure looks. The colours are Okabe and Ito's, which colour-blind readers can tell apart."""

from contextlib import AbstractContextManager
from typing import Any

import matplotlib.style
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

BLUE, ORANGE, GREEN, VERMILION = "#0072b2", "#e69f00", "#009e73", "#d55e00"
SKY_BLUE, PURPLE, YELLOW, BLACK = "#56b4e9", "#cc79a7", "#f0e442", "#222222"
PALETTE = (BLUE, ORANGE, GREEN, VERMILION, SKY_BLUE, PURPLE, BLACK, YELLOW)
GREY = "#8a8f98"

SKY_CONDITION_COLOURS = {"clear": SKY_BLUE, "cloudy": ORANGE, "overcast": "#4a4f59"}
SHORTWAVE_COLOUR, LONGWAVE_COLOUR = ORANGE, BLUE
COLOUR_MAP = "cividis"

_STYLE: dict[Any, Any] = {
    "axes.prop_cycle": cycler(color=PALETTE),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.edgecolor": "#555555",
    "axes.formatter.useoffset": False,
    "date.converter": "concise",
    "font.size": 9,
    "image.cmap": COLOUR_MAP,
    "legend.frameon": False,
    "lines.linewidth": 1.4,
    "lines.markersize": 4,
    "pdf.fonttype": 42,
    "savefig.dpi": 200,
    "svg.fonttype": "none",
    "svg.hashsalt": "skyhouse",
    # A name with dollar signs stays text. Logarithmic axes therefore need a plain tick formatter.
    "text.parse_math": False,
}


def figure_style() -> AbstractContextManager[None]:
    """Draw and save inside this context. The user's own matplotlibrc has no effect there."""
    return matplotlib.style.context(_STYLE, after_reset=True)


def mark_simulated(figure: Figure) -> None:
    """The mark is part of the picture, so it survives being copied elsewhere."""
    figure.text(0.99, 0.99, "SIMULATED DATA", color=VERMILION, weight="bold", size=8, ha="right", va="top")
