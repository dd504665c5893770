"""Tables from query results. Heat maps are tables too, so that every value can be read out and copied."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from skyhouse.warehouse.figure_style import SKY_CONDITION_COLOURS
from skyhouse.warehouse.report.parts import MARKS, Cell, Heading, Part, Row, Table
from skyhouse.warehouse.report.wording import WORDED_COLUMNS, label

# SQL for a column that is drawn as a bar, from rows with a `sky_condition` and its `share`.
SKY_SHARES = "[{}]".format(
    ", ".join(f"coalesce(sum(share) filter (sky_condition = '{name}'), 0)" for name in SKY_CONDITION_COLOURS)
)


def table(
    rows: pd.DataFrame, title: str = "", grouped_by: Sequence[str] = (), shaded: tuple[float, float] | None = None
) -> list[Part]:
    """No part without rows. `shaded` is the range of a heat map's fractions.

    Columns in `grouped_by` become subheadings, which leaves a phone room for the numbers. The next names the row.
    """
    if rows.empty:
        return []
    names = [name for name in rows if name not in (*MARKS, *grouped_by) and rows[name].notna().any()]
    groups: dict[Heading, list[Row]] = {}
    for row in rows.to_dict("records"):
        first, *cells = (_cell(name, row[name], shaded) for name in names)
        subheading = " · ".join(_text(name, row[name]) for name in grouped_by)
        is_marked_above = bool(title or subheading)
        heading = Heading(first.text, row["is_simulated"] and not is_marked_above, row["is_stale"])
        groups.setdefault(Heading(subheading, row["is_simulated"] and bool(subheading)), []).append((heading, cells))
    columns = [(label(name), pd.api.types.is_numeric_dtype(rows[name])) for name in names]
    return [Table(Heading.of(title, rows), columns, list(groups.items()))]


def widened(rows: pd.DataFrame, columns: str, values: str) -> pd.DataFrame:
    """One column of `values` for each entry of `columns`. Rows and columns keep the order of their first mention."""
    keys = [name for name in rows if name not in (columns, values, *MARKS)]
    marks = rows.groupby(keys, sort=False)[MARKS].any()
    wide = rows.pivot(index=keys, columns=columns, values=values)[rows[columns].unique()]
    return marks.join(wide).reset_index()


def _cell(column: str, value: object, shaded: tuple[float, float] | None) -> Cell:
    if isinstance(value, np.ndarray):
        return Cell("", shares=value.tolist())
    if shaded and isinstance(value, float) and not np.isnan(value):
        return Cell(_text(column, value), shade=float(np.interp(value, shaded, (0, 1))))
    return Cell(_text(column, value))


def _text(column: str, value: object) -> str:
    if pd.isna(value):
        return "–"
    if isinstance(value, float | int):
        return format(value, "z,.2f" if isinstance(value, float) else ",").replace("-", "−")
    return label(str(value)) if column in WORDED_COLUMNS else str(value)
