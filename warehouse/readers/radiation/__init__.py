"""Readers of surface radiation files."""

from skyhouse.warehouse.readers.contract import Reader

READERS: tuple[Reader, ...] = ()
