"""The data sets of the two studies, as orders."""

from datetime import date

from skyhouse.warehouse.settings.fetch import Order, Source

# Table 1 of the bipolar study, doi:10.3390/cli13070147.
_BIPOLAR_PERIODS = {
    "BAR": (date(2010, 1, 1), date(2022, 12, 31)),
    "NYA": (date(2011, 1, 1), date(2019, 12, 31)),
    "DOM": (date(2011, 1, 1), date(2019, 12, 31)),
    "GVN": (date(2011, 1, 1), date(2019, 12, 31)),
    "SYO": (date(2011, 1, 1), date(2019, 12, 31)),
    "SPO": (date(2011, 1, 1), date(2017, 6, 30)),
}

TOMSK_TABLES = Order(source="tomsk-tables", place="tomsk", start=date(2010, 1, 1), end=date(2024, 12, 31))
HIGH_CLOUD_STUDY = [TOMSK_TABLES, TOMSK_TABLES.model_copy(update={"source": "era5"})]


def bipolar_study(source: Source) -> list[Order]:
    return [Order(source=source, place=code, start=start, end=end) for code, (start, end) in _BIPOLAR_PERIODS.items()]
