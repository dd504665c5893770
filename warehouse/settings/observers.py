"""Which observer reports count, and how they are paired with lidar soundings."""

from skyhouse.warehouse.settings.section import Section


class Observers(Section):
    """The `[observers]` table."""
