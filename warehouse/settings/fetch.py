"""What the scheduled update downloads, and from where. Settings are stored, so they hold no credentials."""

import re
from datetime import date
from typing import Literal, Self
from urllib.parse import urlsplit

from pydantic import Field, ValidationInfo, field_validator, model_validator

from skyhouse.warehouse.settings.section import Section

Source = Literal["noaa", "bsrn", "pangaea", "era5", "tomsk-tables"]


class Order(Section):
    """One place's files from one archive. Without an `end`, up to today."""

    source: Source
    place: str
    start: date
    end: date | None = None

    @model_validator(mode="after")
    def _can_be_filled(self) -> Self:
        if self.source in ("noaa", "bsrn", "pangaea") and not re.fullmatch("[A-Za-z]{3}", self.place):
            raise ValueError(f"{self.source} needs a station code of three letters, such as SPO, not {self.place!r}")
        if self.end and self.end < self.start:
            raise ValueError(f"the period ends ({self.end}) before it starts ({self.start})")
        return self

    def __str__(self) -> str:
        return f"{self.source} {self.place}"


class Fetch(Section):
    """The `[fetch]` table."""

    updates: tuple[Order, ...] = ()
    schedule: str = "0 3 * * 1"

    noaa_url: str = "https://gml.noaa.gov/aftp/data/radiation"
    bsrn_url: str = "ftps://ftp.bsrn.awi.de"
    pangaea_url: str = "https://doi.pangaea.de"
    pangaea_search_url: str = "https://www.pangaea.de/advanced/search.php"
    # Unset, it follows the user's cdsapi configuration, so that their key goes where they meant it to.
    cds_url: str | None = None
    # Pinned to a commit: the tables stay the ones that the documented results come from.
    tomsk_tables_url: str = (
        "https://raw.githubusercontent.com/OlesyaTSU14/High-Level-Clouds-Prediction"
        "/4d18cf3e9f22d4def724bc928edd6759d65c67bc"
    )

    attempts: int = Field(default=6, ge=1)
    first_retry_s: float = Field(default=2, ge=0)
    timeout_s: float = Field(default=120, gt=0)

    @field_validator("noaa_url", "bsrn_url", "pangaea_url", "pangaea_search_url", "cds_url", "tomsk_tables_url")
    @classmethod
    def _is_a_bare_address(cls, url: str | None, info: ValidationInfo) -> str | None:
        if url is None:
            return None
        if "@" in url or "?" in url:
            raise ValueError("an address may not hold a login or a query; put credentials in the environment")
        schemes = ("ftps", "ftp") if info.field_name == "bsrn_url" else ("https", "http")
        parts = urlsplit(url)
        if parts.scheme not in schemes or not parts.hostname or parts.port == 0:
            raise ValueError(f"give an address that starts with {schemes[0]}:// or {schemes[1]}://")
        return url.rstrip("/")
