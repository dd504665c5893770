"""Places where measurements are made, and the ones that are built in."""

from collections.abc import Collection
from datetime import datetime, tzinfo
from difflib import get_close_matches
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import Field, field_validator

from skyhouse.warehouse.errors import SkyhouseError
from skyhouse.warehouse.settings.section import Section


class Site(Section):
    """A `[sites.CODE]` table. A code of three letters also names a radiation station."""

    name: str | None = None
    latitude: float = Field(ge=-90, le=90)
    longitude: float = Field(ge=-180, le=180)
    elevation_m: float = Field(ge=-500, le=9000)
    time_zone: str | None = None
    observer_station: str | None = Field(default=None, coerce_numbers_to_str=True)
    sounding_station: str | None = Field(default=None, coerce_numbers_to_str=True)
    lidar_station: str | None = None
    high_cloud_base_m: float = Field(default=6000, gt=0)

    @field_validator("time_zone")
    @classmethod
    def _is_a_time_zone(cls, text: str | None) -> str | None:
        if text is not None:
            parse_time_zone(text)
        return text


def parse_time_zone(text: str) -> tzinfo | None:
    """The zone of a fixed offset such as "+03:00", or of a name such as "Asia/Tomsk"."""
    try:
        return datetime.strptime(text, "%z").tzinfo if text.startswith(("+", "-")) else ZoneInfo(text)
    except (ValueError, OSError, ZoneInfoNotFoundError):
        raise ValueError(f'{text!r} is neither an offset such as "+03:00" nor a zone such as "Asia/Tomsk"') from None


def site_code_meant(typed: str, known: Collection[str]) -> str:
    """A new code passes, but neither letter case nor a slip of the finger may split one site's record in two."""
    codes = {code.casefold(): code for code in known}
    if typed in known:
        return typed
    if typed.casefold() in codes:
        return codes[typed.casefold()]
    if alike := get_close_matches(typed.casefold(), codes, n=1, cutoff=0.8):
        raise SkyhouseError(
            f"There is no site {typed!r}. Did you mean {codes[alike[0]]!r}? "
            f"If it is another place, add [sites.{typed}] to skyhouse.toml. Nothing was changed."
        )
    return typed


BUILT_IN_SITES = {
    "BAR": Site(name="Utqiaġvik", latitude=71.323, longitude=-156.607, elevation_m=8),
    "NYA": Site(name="Ny-Ålesund", latitude=78.925, longitude=11.930, elevation_m=11),
    "DOM": Site(name="Dome C", latitude=-75.100, longitude=123.383, elevation_m=3233),
    "GVN": Site(name="Neumayer", latitude=-70.650, longitude=-8.250, elevation_m=42),
    "SYO": Site(name="Syowa", latitude=-69.005, longitude=39.589, elevation_m=18),
    "SPO": Site(name="South Pole", latitude=-89.983, longitude=-24.799, elevation_m=2800),
    "tomsk": Site(
        name="Tomsk",
        latitude=56.447,
        longitude=84.974,
        elevation_m=141,
        time_zone="Asia/Tomsk",
        observer_station="29430",
    ),
}
