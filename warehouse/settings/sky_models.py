"""How the sky-condition classifiers are trained and scored."""

from skyhouse.warehouse.settings.section import Section


class SkyModels(Section):
    """The `[sky_models]` table."""
