"""The last step of every observer reader: reports of stations become rows of sites."""

from collections.abc import Iterable

import pandas as pd
import pyarrow as pa

from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import ReadContext, Reading
from skyhouse.warehouse.readers.placing import site_code, site_codes
from skyhouse.warehouse.simulated_mark import SIMULATED_MARK

_COLUMN_TYPES = {
    "site_code": pa.string(),
    "time_utc": pa.timestamp("us"),
    "station_id": pa.string(),
    "code_scheme": pa.string(),
    "total_amount_code": pa.uint8(),
    "low_amount_code": pa.uint8(),
    "high_form_code": pa.uint8(),
    "total_amount_flag": pa.string(),
    "low_amount_flag": pa.string(),
    "high_form_flag": pa.string(),
    "correction": pa.uint8(),
}


def reports_table(reports: pd.DataFrame) -> pa.Table:
    """Rows of `raw.observer_reports` from a frame with some of its columns."""
    return pa.table({name: pa.array(reports[name], _COLUMN_TYPES[name], from_pandas=True) for name in reports})


def refuse_cut_ending(text: str, separator: str) -> None:
    """For tables whose last column is a code: without a line end, nothing or a 1 may be what is left of another."""
    if text.rstrip(" ").removesuffix("1").rstrip(" ").endswith(separator):
        problem = "the file may be cut short in its last value; get it again or, if it is whole, end the line"
        raise RejectedFileError(problem, len(text.splitlines()))


def placed_reading(
    reports: pd.DataFrame,
    context: ReadContext,
    *,
    text: str,
    credit: str | None = None,
    notes: Iterable[str] = (),
    fellow_stations: Iterable[str] = (),
) -> Reading:
    """Give each report its site. `fellow_stations` were delivered with these, so `--site` could mean any of them."""
    notes = list(notes)
    if "station_id" in reports:
        stations = reports["station_id"].unique()
        sites = site_codes(context, "observer_station", [*stations, *fellow_stations])
        reports = reports.assign(site_code=reports["station_id"].map(sites))
        if context.site_option and context.site_option not in sites.values() and set(sites.values()) & set(stations):
            notes.append(
                f"kept under the WMO index, as --site {context.site_option} has another observer_station "
                "or could mean any of several; set observer_station in the site that they belong to"
            )
    else:
        reports = reports.assign(site_code=site_code(context, "observer_station"))
    tables = {"observer_reports": reports_table(reports)}
    return Reading(tables, is_simulated=SIMULATED_MARK in text, credit=credit, notes=tuple(notes))
