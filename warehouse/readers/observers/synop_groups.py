"""The cloud groups of one FM-12 SYNOP report (WMO-No. 306), wherever the report was found."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import takewhile
from typing import NamedTuple

import pandas as pd
import pyarrow as pa

from skyhouse.warehouse.readers.observers.reports import reports_table

# Taken by position, as it can look like a section marker or a cloud group.
_NDDFF = re.compile(r"([\d/])([0-2]\d|3[0-6]|99|//)[\d/]{2}", re.ASCII)
_GROUP = re.compile(r"[\d/]{5}", re.ASCII)
_LATER_SECTION = re.compile(r"222..|333|444|555")


class CloudCodes(NamedTuple):
    """N and Nh in WMO code table 2700, and CH in table 0509. None where not reported."""

    total_amount_code: int | None = None
    low_amount_code: int | None = None
    high_form_code: int | None = None


def decode_clouds(groups: Sequence[str]) -> CloudCodes:
    """Decode a report's groups from Nddff on. Raises ValueError if they are garbled."""
    opening = _NDDFF.fullmatch("".join(groups[:1]))
    if not opening:
        raise ValueError(f"{''.join(groups[:1])!r} is not the group Nddff")
    section_1 = list(takewhile(lambda group: not _LATER_SECTION.fullmatch(group), groups[1:]))
    if garbled := [group for group in section_1 if not _GROUP.fullmatch(group)]:
        raise ValueError(f"{garbled[0]!r} is not a group of five figures")
    # Indicators rise through a section. Where they fall, a marker is lost and an 8-group may be another section's.
    indicators = [group[0] for group in section_1 if group[0] != "/"]
    if indicators != sorted(set(indicators)):
        raise ValueError("the groups of section 1 are out of order")
    cloud_group = next((group for group in section_1 if group[0] == "8"), "8////")
    return CloudCodes(*(None if code == "/" else int(code) for code in (opening[1], cloud_group[1], cloud_group[4])))


def synop_table(reports: Iterable[tuple[str, datetime, CloudCodes]]) -> pa.Table:
    """Rows of `raw.observer_reports` from (site code, UTC time, codes)."""
    rows = [(site, time, "synop", *codes) for site, time, codes in reports]
    return reports_table(pd.DataFrame(rows, columns=["site_code", "time_utc", "code_scheme", *CloudCodes._fields]))
