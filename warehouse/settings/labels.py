"""Where cloud fraction turns from clear to cloudy to overcast."""

from typing import Self

from pydantic import Field, model_validator

from skyhouse.warehouse.settings.section import Section


class Labels(Section):
    """The `[labels]` table. The defaults are those of the bipolar study, doi:10.3390/cli13070147."""

    clear_below: float = Field(default=0.1, ge=0, le=1)
    overcast_above: float = Field(default=0.9, ge=0, le=1)

    @model_validator(mode="after")
    def _are_in_order(self) -> Self:
        if self.clear_below > self.overcast_above:
            raise ValueError("clear_below must not exceed overcast_above")
        return self
