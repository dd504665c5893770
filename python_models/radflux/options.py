"""What a user may choose about the retrieval."""

from dataclasses import dataclass
from enum import Flag, auto
from typing import Literal

Method = Literal["skyhouse", "original"]
LOWEST_COS_ZENITH = 0.2
"""The lowest sun that gives a shortwave cloud fraction: 11.5 degrees."""


class Departure(Flag):
    """The ways in which the default method leaves the original. Each can be switched off alone, to measure it."""

    DAILY_LEVEL = auto()
    """Shortwave: the season's shape at the day's own level, on days that cannot fix the exponents."""
    WIDE_FIRST_PASS = auto()
    """Shortwave: start from limits that hold on the Antarctic plateau too, and demand a direct beam."""
    CLOSURE = auto()
    """Shortwave: keep minutes on which the instruments disagree out of the fit, and not only out of the results."""
    ROUNDING_FLOOR = auto()
    """Shortwave: allow for fluxes rounded to whole numbers in the final pass as well."""
    STALLED_TRACKER = auto()
    """Shortwave: distrust the components all through a day that has full sunshine and never a beam."""
    HELD_FITS = auto()
    """Carry the first and last fit outwards, and no fit beyond `context_days`."""
    POLAR_NIGHT = auto()
    """Longwave: keep daytime fits out of sunless days."""
    SITE_LIMITS = auto()
    """Longwave: take the limit of an effectively clear minute from the site's own clear skies."""
    FIXED_HUMIDITY_TERM = auto()
    """Longwave: use the built-in humidity term, where the original fits one to the site."""
    FILLED_HUMIDITY = auto()
    """Longwave: bridge short gaps in temperature and humidity, and fall back on typical humidity in long ones."""


NO_DEPARTURE = Departure(0)


@dataclass(frozen=True)
class RadfluxOptions:
    """The defaults need no tuning for a site."""

    method: Method = "skyhouse"
    """The original follows Long's programs and their example settings, for continuity with NOAA and ARM records."""

    context_days: int = 60
    """How far a fit may be carried, and so how many days a year needs from each of its neighbours."""

    humidity_fallback: bool = True
    """Estimate longwave cloud fraction, marked as such, where humidity is missing. The original never does."""

    without: Departure = NO_DEPARTURE
    """For measuring what a departure brings; not a setting."""

    def uses(self, departure: Departure) -> bool:
        return self.method == "skyhouse" and departure not in self.without

    @property
    def reach_days(self) -> float:
        return self.context_days if self.uses(Departure.HELD_FITS) else float("inf")
