"""How clear-sky fluxes and cloud fractions are retrieved."""

from skyhouse.warehouse.settings.section import Section


class Radflux(Section):
    """The `[radflux]` table."""
