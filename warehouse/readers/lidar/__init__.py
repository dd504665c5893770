"""Readers of lidar files."""

from skyhouse.warehouse.readers.lidar import companions, eprofile, licel, profile_csv, sounding_table

READERS = (licel.READER, eprofile.READER, sounding_table.READER, profile_csv.READER, companions.READER)
