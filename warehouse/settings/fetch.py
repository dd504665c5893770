"""What the scheduled update downloads, and from where."""

from skyhouse.warehouse.settings.section import Section


class Fetch(Section):
    """The `[fetch]` table."""
