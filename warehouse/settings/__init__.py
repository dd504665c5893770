"""The settings of a home: `skyhouse.toml` laid over the defaults."""

from pydantic import Field

from skyhouse.warehouse.settings.climatology import Climatology
from skyhouse.warehouse.settings.compute import Compute
from skyhouse.warehouse.settings.csv_stations import CsvStation
from skyhouse.warehouse.settings.fetch import Fetch
from skyhouse.warehouse.settings.high_cloud_models import HighCloudModels
from skyhouse.warehouse.settings.labels import Labels
from skyhouse.warehouse.settings.lidar import Lidar
from skyhouse.warehouse.settings.observers import Observers
from skyhouse.warehouse.settings.radflux import Radflux
from skyhouse.warehouse.settings.section import Section
from skyhouse.warehouse.settings.sites import BUILT_IN_SITES, Site
from skyhouse.warehouse.settings.sky_models import SkyModels


class Settings(Section):
    """One field for each table of `skyhouse.toml`."""

    sites: dict[str, Site] = Field(default_factory=lambda: dict(BUILT_IN_SITES))
    labels: Labels = Labels()
    radflux: Radflux = Radflux()
    csv_stations: dict[str, CsvStation] = Field(default_factory=dict)
    climatology: Climatology = Climatology()
    observers: Observers = Observers()
    lidar: Lidar = Lidar()
    sky_models: SkyModels = SkyModels()
    high_cloud_models: HighCloudModels = HighCloudModels()
    fetch: Fetch = Fetch()
    compute: Compute = Compute()
