"""Readers of atmospheric profiles."""

from skyhouse.warehouse.readers.contract import Reader
from skyhouse.warehouse.readers.profiles import era5, igra2, study_table, wyoming, wyoming_csv

READERS: tuple[Reader, ...] = (era5.READER, wyoming.READER, wyoming_csv.READER, igra2.READER, study_table.READER)
