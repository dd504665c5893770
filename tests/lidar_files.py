"""Small lidar files for tests, and a way to read them."""

import netCDF4
import numpy as np

from skyhouse.warehouse.readers.contract import InputFile, ReadContext
from skyhouse.warehouse.readers.lidar import READERS
from skyhouse.warehouse.settings import Settings

PLACE = "Sao Paul 25/03/2021 14:30:00 25/03/2021 14:31:00 0760 -046.7 -023.6 00"
LASERS = "0000600 0010 0000000 0010 03"
CHANNELS = (
    "1 0 1 00004 1 0900 7.50 00532.p 0 0 00 000 12 000600 0.500 BT0",
    "1 1 1 00004 1 0900 7.50 00532.p 0 0 00 000 00 000600 3.1746 BC0",
    "1 1 1 00004 1 0900 0015 00607.o 0 0 00 000 00 000600 3.1746 BC1",
)
SUMS = [[5, 3_000_000_000, 7, 0x0A0D0A0D], [40, 30, 20, 10], [4, 3, 2, 1]]


def licel(place=PLACE, lasers=LASERS, channels=CHANNELS):
    header = "".join(f" {line:78}\r\n" for line in ("a2132514.300000", place, lasers, *channels))
    return (header + "\r\n").encode() + b"".join(np.array(sums, "<u4").tobytes() + b"\r\n" for sums in SUMS)


def eprofile(path, dimensions=("time", "altitude"), unit="1E-6*1/(m*sr)", file_format="NETCDF4", flags=0):
    """Two profiles of three gates."""
    backscatter = np.array([[1, 2, np.nan], [4, 5, 6]])
    with netCDF4.Dataset(path, "w", format=file_format) as dataset:
        dataset.setncatts({"site_location": "BERGEN,NORWAY", "wmo_id": "01317", "instrument_type": "CL51"})
        for name, size in {"time": 2, "altitude": 3, "layer": 2}.items():
            dataset.createDimension(name, size)
        for name, shape, values in (
            ("time", ("time",), 18_711 + np.array([5, 10]) / 1440),
            ("start_time", ("time",), 18_711 + np.array([0, 5]) / 1440),
            ("altitude", ("altitude",), [55, 85, 115]),
            ("attenuated_backscatter_0", dimensions, backscatter if dimensions[0] == "time" else backscatter.T),
            ("quality_flag", ("time", "altitude"), flags),
            ("cloud_base_height", ("time", "layer"), [[700, np.nan], [np.nan, np.nan]]),
            ("station_latitude", (), 60.4),
            ("station_longitude", (), 5.3),
            ("station_altitude", (), 40),
            ("l0_wavelength", (), 910),
        ):
            dataset.createVariable(name, "f8", shape)[...] = values
        dataset["time"].units = dataset["start_time"].units = "days since 1970-01-01 00:00:00.000"
        dataset["attenuated_backscatter_0"].units = unit
    return path.read_bytes()


def read(content, site="tomsk", **settings):
    """By whichever reader recognises the content; None if none does."""
    file = InputFile("file", content.encode() if isinstance(content, str) else content)
    context = ReadContext(Settings.model_validate(settings), site)
    return next((reader.read(file, context) for reader in READERS if reader.recognises(file, context)), None)


def rows(content, **options):
    [table] = read(content, **options).tables.values()
    return table.to_pylist()


def site_with(**settings):
    return {"latitude": 0, "longitude": 0, "elevation_m": 100} | settings
