"""The settings of a home: `skyhouse.toml` laid over the defaults."""

from pydantic import Field

from skyhouse.warehouse.settings.labels import Labels
from skyhouse.warehouse.settings.section import Section
from skyhouse.warehouse.settings.sites import BUILT_IN_SITES, Site


class Settings(Section):
    """One field for each table of `skyhouse.toml`."""

    sites: dict[str, Site] = Field(default_factory=lambda: dict(BUILT_IN_SITES))
    labels: Labels = Labels()
