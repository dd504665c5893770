"""How the high-cloud classifiers are trained and scored."""

from pydantic import Field

from skyhouse.warehouse.settings.section import Section


class HighCloudModels(Section):
    """The `[high_cloud_models]` table."""

    max_separation_minutes: int = Field(default=90, ge=0, le=180)
    """How far in time a report or a lidar sounding may lie from its profile."""
    min_cases_per_class: int = Field(default=25, ge=10)
    """A site with fewer reports of high cloud, or of none, gets no model."""
    folds: int = Field(default=5, ge=2, le=20)
    """Consecutive blocks of days."""
    shuffled_folds: int = Field(default=10, ge=2, le=20)
    repeats: int = Field(default=5, ge=1, le=20)
    """The study's test of stability: `shuffled_folds`, drawn anew this many times."""
    repeated_svm_cases: int = Field(default=4000, ge=100)
    """In that test the SVM trains on a random sample of this size, since its cost grows with the square."""
    seed: int = Field(default=0, ge=0, lt=2**30)
