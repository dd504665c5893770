"""What a user may choose about the retrieval."""

from dataclasses import dataclass
from typing import Literal

Method = Literal["skyhouse", "original"]


@dataclass(frozen=True)
class RadfluxOptions:
    """The defaults need no tuning for a site."""

    method: Method = "skyhouse"
    """The original follows Long's programs and their example settings, for continuity with NOAA and ARM records."""

    context_days: int = 60
    """How far a fit may be carried, and so how many days a year needs from each of its neighbours."""

    humidity_fallback: bool = True
    """Estimate longwave cloud fraction, marked as such, where humidity is missing. The original never does."""

    @property
    def is_original(self) -> bool:
        return self.method == "original"
