"""Every format, in the order in which a file is offered to them."""

from skyhouse.warehouse.readers import lidar, observers, profiles, radiation

READERS = (*radiation.READERS, *observers.READERS, *lidar.READERS, *profiles.READERS)
