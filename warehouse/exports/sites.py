"""The stations and sites in the warehouse, as users name them."""

from dataclasses import dataclass

from skyhouse.warehouse.database import Connection
from skyhouse.warehouse.errors import SkyhouseError


@dataclass(frozen=True)
class StoredSite:
    code: str
    name: str
    latitude: float | None
    longitude: float | None
    elevation_m: float | None
    is_simulated: bool

    @property
    def label(self) -> str:
        return self.name if self.name.casefold() == self.code.casefold() else f"{self.name} ({self.code})"


def stored_sites(connection: Connection) -> list[StoredSite]:
    query = "select site_code, name, latitude, longitude, elevation_m, is_simulated from marts.sites order by site_code"
    return [StoredSite(*row) for row in connection.execute(query).fetchall()]


def find_site(connection: Connection, code: str) -> StoredSite:
    """Letter case matters only where two codes differ by nothing else."""
    sites = stored_sites(connection)
    if alike := [site for site in sites if site.code.casefold() == code.casefold()]:
        return max(alike, key=lambda site: site.code == code)
    known = ", ".join(site.code for site in sites) or "none"
    raise SkyhouseError(f"There is no station or site {code!r}. The warehouse has: {known}.")
