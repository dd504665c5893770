"""How the sky-condition classifiers are trained and scored."""

from typing import Literal

from pydantic import Field

from skyhouse.warehouse.settings.section import Section


class SkyModels(Section):
    """The `[sky_models]` table."""

    seed: int = Field(default=0, ge=0, lt=2**31)
    # The most minutes that one `skyhouse` model learns from. They lie ten minutes apart or more, on average.
    training_minutes: int = Field(default=30_000, ge=1000)
    study_training_minutes: int = Field(default=100_000, ge=200)
    # The study shuffles minutes, which puts near copies on both sides of a split and favours overfitted models.
    study_inner_folds: Literal["days", "shuffled"] = "days"
