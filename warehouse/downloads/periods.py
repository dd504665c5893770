"""Periods as they are typed: a year, a month or a day."""

import calendar
import re
from contextlib import suppress
from datetime import date

from skyhouse.warehouse.errors import SkyhouseError


def first_and_last_day(period: str) -> tuple[date, date]:
    if match := re.fullmatch(r"(\d{4})(?:-(\d\d?)(?:-(\d\d?))?)?", period):
        year, month, day = match.groups()
        with suppress(ValueError):
            first = date(int(year), int(month or 1), int(day or 1))
            last_month = int(month or 12)
            return first, date(first.year, last_month, int(day or calendar.monthrange(first.year, last_month)[1]))
    raise SkyhouseError(f"{period!r} is no year, month or day; write it like 2021, 2021-03 or 2021-03-15")
