"""Archive exports of rp5.ru: SYNOP reports put into Russian or English words, in local time, as CSV or xls."""

import csv
import io
import re
from dataclasses import replace
from datetime import UTC, timedelta, timezone, tzinfo

import numpy as np
import pandas as pd

from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import InputFile, ReadContext, Reader, Reading
from skyhouse.warehouse.readers.delimited import Table, decode_text, find_header, head_text, read_table
from skyhouse.warehouse.readers.observers.reports import placed_reading
from skyhouse.warehouse.readers.observers.rp5_wordings import AMOUNTS, HIGH_FORMS, code_of
from skyhouse.warehouse.readers.placing import site_code, time_zone

_CREDIT = "Reliable Prognosis, rp5.ru"
_XLS_SIGNATURE = bytes.fromhex("d0cf11e0")
_WORDED_COLUMNS = {
    "total_amount_code": ("N", AMOUNTS),
    "low_amount_code": ("Nh", AMOUNTS),
    "high_form_code": ("Ch", HIGH_FORMS),
}
_TERM_SPACING = "3h"


def _time_column(names: list[str]) -> str | None:
    return next((name for name in names if name.startswith(("местное время", "local time in"))), None)


def _is_header(names: list[str]) -> bool:
    return _time_column(names) is not None and ("ch" in names or "po" in names or "p0" in names)


def _recognises(file: InputFile, context: ReadContext) -> bool:
    if file.head.startswith(_XLS_SIGNATURE):
        return any("rp5.ru".encode(encoding) in file.content for encoding in ("ascii", "utf-16-le"))
    return find_header(head_text(file), _is_header) is not None


def _read(file: InputFile, context: ReadContext) -> Reading:
    text = _workbook_text(file.content) if file.head.startswith(_XLS_SIGNATURE) else decode_text(file.content)
    table = read_table(text, _is_header)
    if "Ch" not in table:
        raise RejectedFileError("there is no column Ch, as in an airport's METAR archive; export a weather station's")
    reports = pd.DataFrame({code: _codes(table, *source) for code, source in _WORDED_COLUMNS.items()})
    has_clouds = reports.notna().any(axis="columns").to_numpy()
    if not has_clouds.any():
        raise RejectedFileError("N, Nh and Ch are empty, as at an automatic station; use a station with observers")

    index = re.search(r"WMO_ID=(\d{4,5})\b", table.header.title, re.IGNORECASE) or re.match(r"(\d{5})\.", file.name)
    station = index[1].zfill(5) if index else None
    site = site_code(context, "observer_station", station)
    stated = table.times(_time_column(table.header.names) or "")
    zone = UTC if stated.is_utc else time_zone(context, site)
    times, notes = _utc_times(pd.DatetimeIndex(stated.values), has_clouds, zone, site)

    # Between the terms, newer exports add the readings of automatic instruments.
    is_report = times.notna() & (has_clouds | _is_term(times))
    if not is_report.all():
        notes.append(f"{np.sum(~is_report)} row(s) between the terms left out: no clouds, or a time that clocks repeat")
    reports = reports.assign(time_utc=times, code_scheme="rp5", **({"station_id": station} if station else {}))
    return placed_reading(
        reports[is_report], replace(context, site_option=site), text=text, credit=_CREDIT, notes=notes
    )


def _workbook_text(content: bytes) -> str:
    import xlrd

    try:
        sheet = xlrd.open_workbook(file_contents=content, logfile=io.StringIO()).sheet_by_index(0)
    except Exception:  # xlrd lets errors of every kind escape from damaged bytes.
        raise RejectedFileError("the workbook is damaged; download it again, or save it as CSV") from None
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows(map(sheet.row_values, range(sheet.nrows)))
    return text.getvalue()


def _codes(table: Table, name: str, patterns: tuple[str, ...]) -> pd.Series:
    wordings = table.text(name).to_pandas()
    codes = wordings.map({wording: code_of(wording, patterns) for wording in wordings.dropna().unique()})
    table.require(name, codes.notna() | wordings.isna(), "is not one of rp5's wordings; export in Russian or English")
    return codes.astype(float)


def _is_term(times: pd.DatetimeIndex) -> np.ndarray:
    return times.floor(_TERM_SPACING) == times


def _utc_times(
    local: pd.DatetimeIndex, has_clouds: np.ndarray, zone: tzinfo, site: str
) -> tuple[pd.DatetimeIndex, list[str]]:
    """UTC times by the site's zone or, as some exports ignore its changes, by its standard time or one offset."""
    summer, winter = (
        local.tz_localize(zone, ambiguous=np.full(len(local), is_summer), nonexistent="NaT").tz_convert(None)
        for is_summer in (True, False)
    )
    # In the hour that clocks repeat, only a term can be placed.
    by_zone = summer.where(summer == winter).where(~_is_term(summer), summer).where(~_is_term(winter), winter)
    by_zone = by_zone.where((summer == winter) | ~local.duplicated(keep=False))
    if _meets_terms(by_zone[has_clouds]):
        return by_zone, []
    clocks = [time.replace(tzinfo=zone) for time in local.to_pydatetime()]
    standard = pd.TimedeltaIndex([(time.utcoffset() or timedelta()) - (time.dst() or timedelta()) for time in clocks])
    for offset in standard.append(local - by_zone).dropna().unique():
        if _meets_terms((local - offset)[has_clouds]):
            return local - offset, [f"times keep {timezone(offset)} throughout, though clocks in {zone} changed"]
    if _meets_terms((local - standard)[has_clouds]):
        return local - standard, [f"times keep the standard time of {zone} through the summer"]
    raise RejectedFileError(
        f"in the time zone {zone}, reports miss the synoptic terms (00, 03 ... UTC); "
        f"correct time_zone in [sites.{site}]"
    )


def _meets_terms(times: pd.DatetimeIndex) -> bool:
    """Whether some report falls on a term, and does so on every day that has several."""
    days = pd.Series(_is_term(times)).groupby(times.floor("D")).agg(["any", "size"])
    return bool(days["any"].any() and days["any"][days["size"] >= 3].all())


READER = Reader("rp5", 1, _recognises, _read)
