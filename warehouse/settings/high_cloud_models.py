"""How the high-cloud classifiers are trained and scored."""

from skyhouse.warehouse.settings.section import Section


class HighCloudModels(Section):
    """The `[high_cloud_models]` table."""
