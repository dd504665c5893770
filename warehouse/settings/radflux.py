"""How clear-sky fluxes and cloud fractions are retrieved."""

from pydantic import Field

from skyhouse.python_models.radflux.options import Method, RadfluxOptions
from skyhouse.warehouse.settings.section import Section


class Radflux(Section):
    """The `[radflux]` table. `RadfluxOptions` explains each setting."""

    method: Method = RadfluxOptions.method
    context_days: int = Field(default=RadfluxOptions.context_days, ge=1, le=180)
    humidity_fallback: bool = RadfluxOptions.humidity_fallback

    def options(self) -> RadfluxOptions:
        return RadfluxOptions(**self.model_dump())
