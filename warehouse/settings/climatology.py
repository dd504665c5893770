"""When a mean or a trend has enough data behind it."""

from skyhouse.warehouse.settings.section import Section


class Climatology(Section):
    """The `[climatology]` table."""
