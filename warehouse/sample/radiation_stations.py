"""The built-in simulated stations: the six polar sites under codes of their own, and one at mid-latitude."""

from typing import Any

from skyhouse.python_models.simulation.weather import Station
from skyhouse.warehouse.settings.sites import BUILT_IN_SITES


def _twin(code: str, of: str, **climate: Any) -> Station:
    site = BUILT_IN_SITES[of]
    return Station(code, site.latitude, site.longitude, site.elevation_m, **climate)


STATIONS = {
    station.code: station
    for station in (
        _twin("XBA", "BAR", mean_cover=0.68, winter_c=-21, summer_c=5, inversion_k=8),
        _twin("XNY", "NYA", mean_cover=0.66, winter_c=-10, summer_c=6, inversion_k=4),
        _twin("XGV", "GVN", mean_cover=0.66, winter_c=-21, summer_c=-4, melts=False),
        _twin("XSY", "SYO", mean_cover=0.64, winter_c=-16, summer_c=0, inversion_k=4),
        _twin("XDO", "DOM", mean_cover=0.28, winter_c=-45, summer_c=-30, inversion_k=23, optical_depth=2, melts=False),
        _twin("XSP", "SPO", mean_cover=0.4, winter_c=-44, summer_c=-27, inversion_k=19, optical_depth=2.5, melts=False),
        Station("XML", 47.0, 7.0, 490, mean_cover=0.58, winter_c=2, summer_c=20, inversion_k=5, optical_depth=12),
    )
}
