"""Tables from query results. Heat maps are tables too, so that every value can be read out and copied."""

import numpy as np
import pandas as pd

from skyhouse.warehouse.figure_style import SKY_CONDITION_COLOURS
from skyhouse.warehouse.report.parts import MARKS, Cell, Heading, Part, Table
from skyhouse.warehouse.report.wording import WORDED_COLUMNS, label

# SQL for a column that is drawn as a bar, from rows with a `sky_condition` and its `share`.
SKY_SHARES = "[{}]".format(
    ", ".join(f"coalesce(sum(share) filter (sky_condition = '{name}'), 0)" for name in SKY_CONDITION_COLOURS)
)


def table(rows: pd.DataFrame, title: str = "", shaded: tuple[float, float] | None = None) -> list[Part]:
    """No part without rows. The first column names the row. `shaded` is the range of a heat map's fractions."""
    if rows.empty:
        return []
    shown = rows.drop(columns=MARKS).dropna(axis="columns", how="all")
    columns = [[_cell(name, value, shaded) for value in shown[name]] for name in shown]
    headings = [
        Cell(label(name), any(cell.is_number for cell in cells)) for name, cells in zip(shown, columns, strict=True)
    ]
    lines = [
        (Heading(first.text, is_simulated, is_stale), cells)
        for is_simulated, is_stale, first, *cells in zip(*(rows[mark] for mark in MARKS), *columns, strict=True)
    ]
    return [Table(Heading.of(title, rows), headings, lines)]


def widened(rows: pd.DataFrame, columns: str, values: str) -> pd.DataFrame:
    """One column of `values` for each entry of `columns`. Rows and columns keep the order of their first mention."""
    keys = [name for name in rows if name not in (columns, values, *MARKS)]
    marks = rows.groupby(keys, sort=False)[MARKS].any()
    wide = rows.pivot(index=keys, columns=columns, values=values)[rows[columns].unique()]
    return marks.join(wide).reset_index()


def _cell(column: str, value: object, shaded: tuple[float, float] | None) -> Cell:
    if isinstance(value, np.ndarray):
        return Cell("", shares=value.tolist())
    if pd.isna(value):
        return Cell("–")
    if isinstance(value, float):
        shade = float(np.interp(value, shaded, (0, 1))) if shaded else None
        return Cell(f"{value:z,.2f}".replace("-", "−"), is_number=True, shade=shade)
    if isinstance(value, int | np.integer):
        return Cell(f"{value:,}".replace("-", "−"), is_number=True)
    return Cell(label(str(value)) if column in WORDED_COLUMNS else str(value))
