"""Readers of atmospheric profiles."""

from skyhouse.warehouse.readers.contract import Reader

READERS: tuple[Reader, ...] = ()
