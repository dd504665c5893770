"""Reading the marts for the report, site by site."""

from collections.abc import Callable, Iterable
from typing import Any

import pandas as pd

from skyhouse.warehouse.database import Connection
from skyhouse.warehouse.figure_style import PALETTE
from skyhouse.warehouse.report.parts import Note, Part
from skyhouse.warehouse.report.plots import Draw, plot

# More sites in one figure would share colours.
MOST_SITES = len(PALETTE)


class Marts:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        sites = self.rows("""
            select site_code, is_simulated
            from marts.sites left join marts.label_availability on site_code = station_code
            order by is_simulated, n_labelled desc, last_time_utc - first_time_utc desc, site_code
        """)
        self._longest_first = [code for code, _ in sites]
        self._simulated = [code for code, is_simulated in sites if is_simulated]

    def rows(self, query: str) -> list[Any]:
        return self._connection.execute(query).fetchall()

    def frame(self, query: str, *values: object) -> pd.DataFrame:
        """The query's rows, always with both marks. Unless it says otherwise, a row is simulated if its site is."""
        rows = self._connection.execute(query, values).df().rename(columns={"station_code": "site_code"})
        if "is_simulated" not in rows:
            rows["is_simulated"] = rows["site_code"].isin(self._simulated)
        if "is_stale" not in rows:
            rows["is_stale"] = False
        return rows

    def featured(self, rows: pd.DataFrame) -> tuple[pd.DataFrame, list[Part]]:
        """The rows of as many sites as one figure can show, and a note if any were left out."""
        present = set(rows["site_code"].unique())
        if len(present) <= MOST_SITES:
            return rows, []
        kept = [code for code in self._longest_first if code in present][:MOST_SITES]
        note = Note(f"Shown for the {MOST_SITES} longest of {len(present)} records. The mart has them all.")
        return rows[rows["site_code"].isin(kept)], [note]

    def per_site(self, query: str, show: Callable[[str, pd.DataFrame], Iterable[Part]]) -> list[Part]:
        rows, note = self.featured(self.frame(query))
        return [part for code, of_site in rows.groupby("site_code") for part in show(code, of_site)] + note

    def plots(self, query: str, draw: Draw) -> list[Part]:
        """One plot for each site."""
        return self.per_site(query, lambda code, rows: [plot(code, rows, draw)])
