"""When a mean or a trend has enough data behind it."""

from pydantic import Field

from skyhouse.warehouse.settings.section import Section


class Climatology(Section):
    """The `[climatology]` table."""

    min_coverage: float = Field(default=0.7, ge=0, le=1)
    # Below five years the Mann-Kendall score is too coarse for its normal approximation.
    min_trend_years: int = Field(default=7, ge=5)
