"""Which station a radiation file belongs to."""

import math
import re
from dataclasses import replace

from skyhouse.warehouse.errors import RejectedFileError, UnplacedFileError
from skyhouse.warehouse.readers.contract import Position, ReadContext

_ALIASES = {"BRW": "BAR"}
_SAME_STATION_KM = 5


def code_in_name(file_name: str, suffix_pattern: str) -> str | None:
    """The three letters before a format's date, as in `abs0123.dat` or `bsrn-pay0616.dat`."""
    match = re.search(rf"(?<![a-z])([a-z]{{3}}){suffix_pattern}(?!\d)", file_name.lower())
    return match[1] if match else None


def is_station_code(code: str) -> bool:
    return re.fullmatch("[A-Za-z]{3}", code) is not None


def place(context: ReadContext, code: str | None, stated: Position | None) -> Position:
    """The station named by `code`, else the known one at the stated position, else that of `--site`."""
    if stated and not (abs(stated.latitude) <= 90 and abs(stated.longitude) <= 180):
        raise RejectedFileError(f"{_spell(stated)} is not a position on Earth; correct the header")
    known = _known_stations(context)
    if stated and not code:
        distance_km, nearest = min(((_distance_km(stated, at), name) for name, at in known.items()), default=(0, None))
        code = nearest if distance_km <= _SAME_STATION_KM else None
    code = code or context.site_option
    if not code:
        where = f"no known station is at {_spell(stated)}" if stated else "the file states no position"
        raise UnplacedFileError(f"the name holds no station code and {where}; load it with --site and three letters")
    if not is_station_code(code):
        raise UnplacedFileError(f"{code!r} is not a station code; load the file with --site and three letters")
    code = _ALIASES.get(code.upper(), code.upper())
    if stated is None:
        if code not in known:
            raise UnplacedFileError(f"the position of {code} is not known; add [sites.{code}] to skyhouse.toml")
        return known[code]
    return replace(stated, station_code=code)


def _known_stations(context: ReadContext) -> dict[str, Position]:
    from_settings = (
        Position(code.upper(), site.latitude, site.longitude, site.elevation_m, site.name)
        for code, site in context.settings.sites.items()
    )
    stations = (*context.loaded_stations, *from_settings)
    return {station.station_code: station for station in stations if is_station_code(station.station_code)}


def _distance_km(a: Position, b: Position) -> float:
    north_a, north_b, apart = map(math.radians, (a.latitude, b.latitude, a.longitude - b.longitude))
    cosine = math.sin(north_a) * math.sin(north_b) + math.cos(north_a) * math.cos(north_b) * math.cos(apart)
    return 6371 * math.acos(max(-1, min(1, cosine)))


def _spell(position: Position) -> str:
    return f"latitude {position.latitude:g}, longitude {position.longitude:g}"
