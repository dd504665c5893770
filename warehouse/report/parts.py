"""What a report is made of. Each part takes its `is_simulated` and `is_stale` marks from the rows that it shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

import pandas as pd
from matplotlib import colormaps
from matplotlib.colors import to_hex

from skyhouse.warehouse.figure_style import COLOUR_MAP

MARKS = ["is_simulated", "is_stale"]
SCALE_COLOURS = [to_hex(colormaps[COLOUR_MAP](step / 10)) for step in range(11)]


@dataclass(frozen=True)
class Heading:
    text: str
    is_simulated: bool = False
    is_stale: bool = False

    @classmethod
    def of(cls, text: str, rows: pd.DataFrame) -> "Heading":
        return cls(text, bool(rows["is_simulated"].any()), bool(rows["is_stale"].any()))


@dataclass(frozen=True)
class Plot:
    kind: ClassVar = "plot"
    heading: Heading
    description: str
    image_uri: str
    is_wide: bool


@dataclass(frozen=True)
class Strip:
    """A picture that stretches to the page's width. Its labels are HTML, so that they do not shrink with it."""

    kind: ClassVar = "strip"
    heading: Heading
    image_uri: str
    bands: Sequence[Heading]
    """Labels of equally deep bands, from the top."""
    ticks: Sequence[tuple[float, str]]
    """Dates, each with its distance from the left in percent."""
    period: str


@dataclass(frozen=True)
class Cell:
    text: str
    shade: float | None = None
    """From 0 to 1."""
    shares: Sequence[float] = ()
    """Clear, cloudy and overcast, drawn as a bar."""


Row = tuple[Heading, Sequence[Cell]]


@dataclass(frozen=True)
class Table:
    kind: ClassVar = "table"
    heading: Heading
    columns: Sequence[tuple[str, bool]]
    """Each column's name, and whether it holds numbers."""
    groups: Sequence[tuple[Heading, Sequence[Row]]]


@dataclass(frozen=True)
class Note:
    kind: ClassVar = "note"
    text: str


Part = Plot | Strip | Table | Note


@dataclass(frozen=True)
class Exhibit:
    """A figure or table. Without parts, only its title and `needs` are printed."""

    title: str
    caption: str
    parts: Sequence[Part]
    mart: str
    needs: str
    origin: str = ""
    """The figure or table of a study that it follows."""
    legend: Mapping[str, str] = field(default_factory=dict)
    scale: tuple[str, str] | None = None
    """What the two ends of the colour scale stand for."""


@dataclass(frozen=True)
class Section:
    """While no exhibit has data, the whole section is the line that says what the first one needs."""

    title: str
    exhibits: Sequence[Exhibit]
