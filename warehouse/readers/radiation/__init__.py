"""Readers of surface radiation files."""

from skyhouse.warehouse.readers.contract import Reader
from skyhouse.warehouse.readers.radiation import bsrn_archive, noaa_daily, noaa_qcrad, pangaea_tab, station_csv

READERS: tuple[Reader, ...] = (
    bsrn_archive.READER,
    noaa_daily.READER,
    noaa_qcrad.READER,
    pangaea_tab.READER,
    station_csv.READER,
)
