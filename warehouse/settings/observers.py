"""Which observer reports count, and how they are paired with lidar soundings."""

from typing import Self

from pydantic import Field, model_validator

from skyhouse.warehouse.settings.section import Section


class Observers(Section):
    """The `[observers]` table. Thresholds and tolerances default to the high-cloud study's."""

    max_rihmi_flag: int = Field(default=2, ge=0)
    """RIHMI-WDC values with a higher quality flag count as not reported: 3 is doubtful."""

    clear_max_tenths: int = Field(default=0, ge=0, le=10)
    cloudy_min_tenths: int = Field(default=4, ge=0, le=10)
    """The filtered sample holds the reports whose total cloud is at most the first or at least the second."""

    cirrus_base_m: float = Field(default=8000, gt=0)
    """From this base up, cloud is taken for patchy cirrus, which calls for the shorter tolerance."""
    tolerance_s: int = Field(default=3720, ge=0)
    cirrus_tolerance_s: int = Field(default=1920, ge=0)
    """The rule `as_described`: a sounding and a report may lie this far apart."""
    published_tolerance_s: int = Field(default=3900, ge=0)
    published_cirrus_tolerance_s: int = Field(default=2100, ge=0)
    """The rule `as_published`: they must lie less than this far apart."""

    significance: float = Field(default=0.01, gt=0, lt=1)
    """The level of the homogeneity test in the search for thresholds."""
    resamples: int = Field(default=1000, ge=100, le=100_000)
    night_zenith_deg: float = Field(default=90, gt=0, lt=180)

    @model_validator(mode="after")
    def _thresholds_are_in_order(self) -> Self:
        if self.clear_max_tenths >= self.cloudy_min_tenths:
            raise ValueError("clear_max_tenths must be below cloudy_min_tenths")
        return self
