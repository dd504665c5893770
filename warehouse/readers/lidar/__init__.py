"""Readers of lidar files."""

from skyhouse.warehouse.readers.contract import Reader
from skyhouse.warehouse.readers.lidar import eprofile, licel, profile_csv, sounding_table

READERS: tuple[Reader, ...] = (licel.READER, eprofile.READER, sounding_table.READER, profile_csv.READER)
