"""How lidar profiles are averaged and searched for cloud layers."""

from skyhouse.warehouse.settings.section import Section


class Lidar(Section):
    """The `[lidar]` table."""
