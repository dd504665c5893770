"""Tables from stations outside the networks, laid out as a `[csv_stations.CODE]` table says."""

import re
from fnmatch import fnmatch

import numpy as np
import pandas as pd

from skyhouse.python_models.arrays import Floats, Times
from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers import placing
from skyhouse.warehouse.readers.contract import InputFile, ReadContext, Reader, Reading
from skyhouse.warehouse.readers.delimited import Table, decode_text, find_header, head_text, plain_name, read_table
from skyhouse.warehouse.readers.radiation.minutes import (
    QUANTITIES,
    ZERO_CELSIUS_K,
    Rows,
    radiation_table,
    usual_step_minutes,
)
from skyhouse.warehouse.readers.radiation.stations import place
from skyhouse.warehouse.settings.csv_stations import LONGEST_STEP_MINUTES, CsvStation, Quantity
from skyhouse.warehouse.settings.sites import parse_time_zone
from skyhouse.warehouse.simulated_mark import SIMULATED_MARK

# Offset and then factor, from each unit to that of the raw table.
_CONVERSIONS = {
    "K": (-ZERO_CELSIUS_K, 1),
    "F": (-32, 5 / 9),
    "fraction": (0, 100),
    "Pa": (0, 0.01),
    "kPa": (0, 10),
    "kW/m2": (0, 1000),
}


def _candidates(file: InputFile, context: ReadContext) -> list[str]:
    """The stations that the file fits best. One that lacks some columns still counts, so that the error names them."""
    fit = {}
    for code, layout in context.settings.csv_stations.items():
        if fnmatch(file.name.lower(), layout.files.lower()) and (
            header := find_header(head_text(file), layout.time_columns)
        ):
            is_present = [plain_name(name) in header.names for name in layout.columns.values()]
            is_named = re.search(rf"(?<![a-z]){code}(?![a-z])", file.name, re.IGNORECASE) is not None
            if any(is_present):
                fit[code] = (
                    layout.files != "*",
                    is_named,
                    code == (context.site_option or "").upper(),
                    all(is_present),
                )
    return [code for code in fit if fit[code] == max(fit.values())]


def _recognises(file: InputFile, context: ReadContext) -> bool:
    return bool(_candidates(file, context))


def _read(file: InputFile, context: ReadContext) -> Reading:
    code, *rivals = _candidates(file, context)
    section = f"[csv_stations.{code}]"
    if rivals:
        raise RejectedFileError(
            f'the columns fit {" and ".join([code, *rivals])}; set files = "{code.lower()}*.csv" or the like '
            f"in {section}, or load the file with --site"
        )
    layout, station = context.settings.csv_stations[code], place(context, code, None)
    table = read_table(decode_text(file.content), layout.time_columns)
    times = _utc_times(table, code, context)
    step = layout.step_minutes or usual_step_minutes(times)
    if step > LONGEST_STEP_MINUTES:
        raise RejectedFileError(
            f"rows are {step} minutes apart, and means over more than {LONGEST_STEP_MINUTES} hide the flicker that "
            f"tells cloud from clear sky; if they are shorter means, set step_minutes in {section}"
        )
    values = {
        raw_name: _values(table, layout, quantity)
        for quantity in layout.columns
        for raw_name in QUANTITIES
        if raw_name.startswith(quantity)
    }
    minutes, notes = radiation_table(
        station,
        Rows(times, values, table.line),
        layout.time_marks,
        layout.step_minutes,
        unit_remedy=f"correct units in {section}",
        clock_remedy=f"correct time_zone in {section}, or the position in [sites.{code}]",
    )
    return Reading(
        {"radiation_minutes": minutes},
        positions=(station,),
        series=f"{code} {file.name}",
        is_simulated=SIMULATED_MARK in table.header.title,
        credit=layout.credit,
        notes=tuple(notes),
    )


def _utc_times(table: Table, code: str, context: ReadContext) -> Times:
    layout = context.settings.csv_stations[code]
    times, is_utc = table.times(*layout.time_columns, date_order=layout.date_order)
    if is_utc:
        return times
    zone = parse_time_zone(layout.time_zone) if layout.time_zone else placing.time_zone(context, code)
    # In a logger's file the hour that daylight saving repeats comes first as summer time.
    as_logged = slice(None, None, 1 if np.sign(np.diff(times).astype(int)).sum() >= 0 else -1)
    is_first_pass = np.r_[True, times[as_logged][1:] > np.maximum.accumulate(times[as_logged])[:-1]][as_logged]
    placed = pd.DatetimeIndex(times).tz_localize(zone, ambiguous=is_first_pass, nonexistent="NaT")
    remedy = f'if the logger keeps one offset all year, set it in [csv_stations.{code}], as in time_zone = "+01:00"'
    table.require(layout.time_columns[-1], placed.notna(), f"is skipped by clocks in {zone}; {remedy}")
    return placed.tz_convert(None).to_numpy()


def _values(table: Table, layout: CsvStation, quantity: Quantity) -> Floats:
    delivered = table.numbers(layout.columns[quantity]).to_numpy(zero_copy_only=False)
    values = np.where(np.isin(delivered, layout.missing_values), np.nan, delivered)
    if conversion := _CONVERSIONS.get(getattr(layout.units, quantity, layout.units.radiation)):
        offset, factor = conversion
        return np.round((values + offset) * factor, 6)
    return values


READER = Reader(
    "station_csv", version=2, recognises=_recognises, read=_read, settings_used=("sites", "csv_stations"), precedence=10
)
