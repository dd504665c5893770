"""Raw files of Licel transient recorders: a text header, then each channel's sums as 32-bit integers."""

import re
from datetime import datetime
from typing import Any

import numpy as np
import pyarrow as pa

from skyhouse.python_models.arrays import Floats
from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import InputFile, Position, ReadContext, Reader, Reading
from skyhouse.warehouse.readers.lidar.lists import list_column
from skyhouse.warehouse.readers.lidar.origin import SETTINGS_USED, clock_to_utc, lidar_site
from skyhouse.warehouse.simulated_mark import SIMULATED_MARK

_TIME = r"\d\d/\d\d/\d{4} +\d\d:\d\d:\d\d"
_NUMBER = r"[-+]?\d+(?:[.,]\d+)?"
_START = re.compile(rf"[^\n]{{1,300}}\n[^\n]{{0,80}}{_TIME} +{_TIME} ".encode())
_PLACE_LINE = re.compile(
    rf"(?P<site>.*?)(?P<start>{_TIME}) +(?P<stop>{_TIME}) +(?P<elevation>{_NUMBER}) +(?P<longitude>{_NUMBER})"
    rf" +(?P<latitude>{_NUMBER}) +(?P<angle>{_NUMBER})( .*)?"
)
_LASER_LINE = re.compile(rf"(\d+ +{_NUMBER} +){{2}}(?P<channels>\d+)( .*)?")
_CHANNEL_LINE = re.compile(
    rf"(?P<active>[01]) +(?P<mode>\d) +\d +(?P<bins>\d+) +\d +\d+ +(?P<bin_m>{_NUMBER})"
    rf" +(?P<nm>\d+)\.(?P<polarisation>\w) +(\S+ +){{4}}(?P<bits>\d\d?) +(?P<shots>\d{{1,9}})"
    rf" +(?P<range_v>{_NUMBER}) +(?P<id>\w+)( .*)?"
)
# Other modes hold squared sums, laser power or overflow marks.
_KINDS = {"0": "analog", "1": "photon_counting"}
_POLARISATIONS = {"p": "parallel", "s": "cross"}
# Nd:YAG, Nd:YLF, excimer, copper vapour, ruby and eye-safe lasers. Raman lines lie at least 1 nm from each.
_LASER_LINES_NM = {266, 308, 351, 353, 354, 355, 511, 523, 527, 532, 694, 905, 910, 1047, 1053, 1064, 1550, 1570}
# A recorder labels the third harmonic 354 or 355, and a rotational Raman channel beside it 353 or 354.
_RAMAN_BESIDE_355_NM = {353, 354}
_LINE_END = b"\r\n"


def _recognises(file: InputFile, context: ReadContext) -> bool:
    return _START.match(file.head) is not None


def _read(file: InputFile, context: ReadContext) -> Reading:
    header, blank_line, body = file.content.partition(_LINE_END * 2)
    if not blank_line:
        raise RejectedFileError("the Licel header has no end; copy the file again, whole and in binary mode")
    lines = [line.strip() for line in header.decode("latin-1").split("\r\n")]
    place = _parse(_PLACE_LINE, lines, 2)
    count = int(_parse(_LASER_LINE, lines, 3)["channels"])
    if not 0 < count <= len(lines) - 3:
        raise RejectedFileError(f"{count} channels are announced and {len(lines) - 3} described; copy it again", 3)
    channels = [_parse(_CHANNEL_LINE, lines, number + 1) for number in range(len(lines) - count, len(lines))]
    recorded = [
        (channel, signal)
        for channel, signal in zip(channels, _signals(body, channels), strict=True)
        if channel["active"] == "1" and channel["mode"] in _KINDS and int(channel["shots"]) and len(signal)
    ]
    if not recorded:
        raise RejectedFileError("no channel recorded a shot; leave the file out")

    site = lidar_site(context, place["site"].strip("_ "))
    start, duration_s = _period(place)
    (start_utc,), notes = clock_to_utc(context, site, np.array([start], "datetime64[s]"))
    shared = {"site_code": site, "time_utc": start_utc, "duration_s": duration_s, "zenith_deg": _zenith_deg(place)}
    wavelengths = {int(channel["nm"]) for channel in channels}
    table = pa.Table.from_pylist([shared | _describe(channel, wavelengths) for channel, _ in recorded])
    return Reading(
        {"lidar_signals": table.append_column("signal", list_column(signal for _, signal in recorded))},
        # Signs in these headers are often wrong, so they must not move a built-in site.
        positions=() if site in context.settings.sites else _positions(site, place),
        series=f"{site} {start:%Y-%m-%d %H:%M:%S} {file.name}",
        is_simulated=SIMULATED_MARK in lines[0],
        notes=notes,
    )


def _parse(pattern: re.Pattern[str], lines: list[str], number: int) -> re.Match[str]:
    if number > len(lines) or not (fields := pattern.fullmatch(lines[number - 1])):
        raise RejectedFileError("this line of the Licel header is damaged; copy the file again", number)
    return fields


def _number(text: str) -> float:
    """The recorder's software follows the computer's locale."""
    return float(text.replace(",", "."))


def _signals(body: bytes, channels: list[re.Match[str]]) -> list[Floats]:
    signals, start = [], 0
    for channel in channels:
        stop = start + 4 * int(channel["bins"])
        if body[stop : stop + len(_LINE_END)] != _LINE_END:
            raise RejectedFileError(f"channel {channel['id']} is cut short or damaged; copy the file again")
        # Sums are never negative, and a long one can reach the 32nd bit.
        signals.append(np.frombuffer(body[start:stop], "<u4").astype(np.float64))
        start = stop + len(_LINE_END)
    if body[start:].strip():
        raise RejectedFileError("there is more data than the header describes; copy the file again")
    return signals


def _period(place: re.Match[str]) -> tuple[datetime, int]:
    try:
        start, stop = (datetime.strptime(place[name], "%d/%m/%Y %H:%M:%S") for name in ("start", "stop"))
    except ValueError:
        raise RejectedFileError("the start or stop is no date of the form dd/mm/yyyy; correct it", 2) from None
    if not 0 <= (duration_s := int((stop - start).total_seconds())) <= 86_400:
        raise RejectedFileError(f"the profile starts at {start} and stops at {stop}; correct one of them", 2)
    return start, duration_s


def _zenith_deg(place: re.Match[str]) -> float:
    angle = _number(place["angle"])
    if abs(angle) > 90:
        raise RejectedFileError(f"a zenith angle of {angle:g} degrees points at the ground; correct it", 2)
    # Some stations count from the horizon: their vertical is -90 or 90, and a beam tilted by 5 degrees is -85.
    return 90 - abs(angle) if angle < -45 or angle == 90 else abs(angle)


def _positions(site: str, place: re.Match[str]) -> tuple[Position, ...]:
    latitude, longitude = _number(place["latitude"]), _number(place["longitude"])
    is_set = (latitude or longitude) and abs(latitude) <= 90 and abs(longitude) <= 180
    return (Position(site, latitude, longitude, _number(place["elevation"])),) if is_set else ()


def _describe(channel: re.Match[str], wavelengths: set[int]) -> dict[str, Any]:
    wavelength_nm, bin_m, kind = int(channel["nm"]), _number(channel["bin_m"]), _KINDS[channel["mode"]]
    if bin_m <= 0:
        raise RejectedFileError(f"channel {channel['id']} has bins of {bin_m:g} m; correct the header")
    is_rotational_raman = wavelength_nm in _RAMAN_BESIDE_355_NM and 355 in wavelengths
    return {
        "channel": channel["id"],
        "kind": kind,
        "wavelength_nm": float(wavelength_nm),
        "is_elastic": wavelength_nm in _LASER_LINES_NM and not is_rotational_raman,
        "polarisation": _POLARISATIONS.get(channel["polarisation"]),
        "shots": int(channel["shots"]),
        "adc_step_mv": 1000 * _number(channel["range_v"]) / 2 ** int(channel["bits"]) if kind == "analog" else None,
        "first_range_m": bin_m / 2,
        "range_step_m": bin_m,
    }


READER = Reader("licel", version=2, recognises=_recognises, read=_read, settings_used=SETTINGS_USED, precedence=2)
