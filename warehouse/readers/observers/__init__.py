"""Readers of observers' cloud reports."""

from skyhouse.warehouse.readers.contract import Reader

READERS: tuple[Reader, ...] = ()
