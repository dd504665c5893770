"""How to read the CSV files of a station outside BSRN."""

from skyhouse.warehouse.settings.section import Section


class CsvStation(Section):
    """A `[csv_stations.CODE]` table."""
