"""Readers of lidar files."""

from skyhouse.warehouse.readers.contract import Reader

READERS: tuple[Reader, ...] = ()
