"""Small made-up files of each format, all holding the same measurements, and a way to read them."""

import gzip
from datetime import datetime, timedelta

from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import InputFile, ReadContext
from skyhouse.warehouse.readers.radiation import READERS
from skyhouse.warehouse.readers.radiation.minutes import QUANTITIES
from skyhouse.warehouse.settings import Settings

NOON = datetime(2021, 6, 15, 12)
TIMES = [NOON + timedelta(minutes=minute) for minute in range(12)]
VALUES = [(610 + i, 850 - i, 95 + i, 305, None if i == 3 else 120, 410, 1.5 - i / 2, 62.5, 1003) for i in range(12)]
EXPECTED = [(time, *values) for time, values in zip(TIMES, VALUES, strict=True)]
CSV_NAMES = ("GHI", "DNI", "DHI", "LWdown", "SWup", "LWup", "Tair", "RH", "P")
CSV_COLUMNS = dict(
    zip(
        ("swd", "dni", "dif", "lwd", "swu", "lwu", "air_temperature", "relative_humidity", "pressure"),
        CSV_NAMES,
        strict=True,
    )
)


def bsrn(later_records="", times=TIMES, version=1):
    def blocks(*means):
        return "".join(f"   {-999 if mean is None else mean:4}   1.5 -999 -999" for mean in means)

    basic = upward = ""
    for time, (swd, dni, dif, lwd, swu, lwu, celsius, humidity, pressure) in zip(times, VALUES, strict=False):
        stamp = f" {time.day:2} {time.hour * 60 + time.minute:4}"
        basic += f"{stamp}{blocks(swd, dni)}\n{'':8}{blocks(dif, lwd)}    {celsius:5.1f} {humidity:5.1f} {pressure:4}\n"
        upward += f"{stamp}{blocks(swu, lwu, None)}\n"
    return (
        f"*C0001\n 99  6 2021 {version:2}\n         2         3\n*U0003\nNot a marker: *U0100\n"
        "*U0004\n -1 -1 -1\n 13  4\nXXX\nXXX\nXXX\n 140.000 170.000  120 XXXXX\n -1 -1 -1\n"
        f"*U0100\n{basic}*C0300\n{upward}{later_records}"
    )


def noaa(times=TIMES, step_minutes=1):
    text = " Test Field\n   50.00  -10.00  120 m version 2\n"
    for start, (swd, dni, dif, lwd, swu, lwu, celsius, humidity, pressure) in zip(times, VALUES, strict=False):
        end = start + timedelta(minutes=step_minutes)
        values = (swd, swu, dni, dif, lwd, None, None, lwu, *[None] * 7, celsius, humidity, None, None, pressure)
        text += f" 2021 {end:%j} {end.month:2} {end.day:2} {end.hour:2} {end.minute:2} 12.000  27.80"
        text += "".join(" -9999.9 1" if value is None else f" {value:7.1f} 0" for value in values) + "\n"
    return text


def qcrad():
    text = "    Date  Time    BESW     GSW     DIR     DIF    LWdn    SWup    LWup      Ta      RH     Prs\n"
    for start, (*fluxes, celsius, humidity, pressure) in zip(TIMES, VALUES, strict=True):
        values = (0, *fluxes, celsius + 273.15, humidity, pressure)
        text += (
            f"{start + timedelta(minutes=1):%Y%m%d  %H%M}"
            + "".join(f" {-9999 if v is None else v:8.2f}" for v in values)
            + "\n"
        )
    return text


def _table(names, delimiter, time_format):
    rows = [[f"{time:{time_format}}", *("" if v is None else str(v) for v in values)] for time, *values in EXPECTED]
    return "".join(delimiter.join(row) + "\n" for row in [names, *rows])


def pangaea(table=None, size=107):
    names = ["Date/Time", *(f"{flux} [W/m**2]" for flux in ("SWD", "DIR", "DIF", "LWD", "SWU", "LWU"))]
    return (
        "/* DATA DESCRIPTION:\n"
        "Citation:\tTest (2021): Basic measurements of radiation. https://doi.org/10.1594/PANGAEA.123\n"
        "Event(s):\tTST (Test Field) * LATITUDE: 50.000000 * LONGITUDE: -10.000000 * ELEVATION: 120.0 m\n"
        f"Size:\t{size} data points\n*/\n"
    ) + (table or _table([*names, "T2 [°C]", "RH [%]", "PoPoPoPo [hPa]"], "\t", "%Y-%m-%dT%H:%M"))


def station_csv():
    return _table(["stamp", *CSV_NAMES], ",", "%Y-%m-%d %H:%M")


def context(site_option=None, **layout):
    """Knows the station TST, and its CSV files."""
    layout = {"time_columns": "stamp", "time_marks": "start", "columns": CSV_COLUMNS} | layout
    layout["units"] = {"air_temperature": "C"} | layout.get("units", {})
    site = {"latitude": 50, "longitude": -10, "elevation_m": 120, "time_zone": "UTC"}
    return ReadContext(Settings(sites={"TST": site}, csv_stations={"TST": layout}), site_option)


def read(text, name="download.txt", known=None):
    file, known = InputFile(name, text if isinstance(text, bytes) else text.encode()), known or context()
    for reader in READERS:
        if reader.recognises(file, known):
            return reader.read(file, known)
    raise RejectedFileError("not a known format")


def read_real(path):
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return read(content, path.name.removesuffix(".gz"), ReadContext())


def rows(reading, table="radiation_minutes", columns=("time_utc", *QUANTITIES)):
    return [tuple(row.values()) for row in reading.tables[table].select(columns).to_pylist()]


def column(reading, name):
    return reading.tables["radiation_minutes"][name].to_pylist()
