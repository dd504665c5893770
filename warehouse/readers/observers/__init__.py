"""Readers of observers' cloud reports."""

from skyhouse.warehouse.readers.observers import isd, rihmi, rihmi_layouts, rp5, study_tables, synop

READERS = (study_tables.READER, rp5.READER, isd.READER, synop.READER, rihmi.READER, rihmi_layouts.READER)
