"""Small made-up profile files in the real formats."""

import numpy as np
import pandas as pd
import xarray as xr

from skyhouse.warehouse.readers.contract import InputFile, ReadContext
from skyhouse.warehouse.readers.profiles import READERS

LEVELS_HPA = np.array([1000, 925, 850, 700, 600, 500, 400, 300, 250, 200, 150, 100.0])
TEMPERATURES_K = np.array([286, 282, 279, 270, 262, 252, 241, 227, 221, 217, 217, 216.0])
HEIGHTS_M = np.array([110, 760, 1455, 3015, 4215, 5590, 7200, 9175, 10370, 11800, 13630, 16200.0])


def read(content, name="file", siblings=(), **context):
    """The reading and its levels, or None if no profile reader recognises the bytes."""
    file = InputFile(name, content, lambda pattern: [s for s in siblings if s.name.endswith(pattern[1:])])
    for reader in READERS:
        if reader.recognises(file, ReadContext(**context)):
            reading = reader.read(file, ReadContext(**context))
            return reading, reading.tables["profile_levels"].to_pandas()
    return None


def era5(start="2020-01-01", latitudes=(56.75, 56.5, 56.25), longitudes=(84.75, 85.0), expver="0001"):
    """Two times in the new store's layout, around Tomsk. Temperature tells the grid points apart."""
    axes = {
        "valid_time": pd.date_range(start, periods=2, freq="3h"),
        "pressure_level": ("pressure_level", LEVELS_HPA, {"units": "hPa"}),
        "latitude": list(latitudes),
        "longitude": list(longitudes),
    }
    shape = (2, len(LEVELS_HPA), len(latitudes), len(longitudes))
    by_level = {
        "z": HEIGHTS_M * 9.80665,
        "t": TEMPERATURES_K,
        "q": 6e-3 * (LEVELS_HPA / 1000) ** 3.6,
        "r": np.full(len(LEVELS_HPA), 80.0),
        "u": HEIGHTS_M / 500,
        "v": np.full(len(LEVELS_HPA), -5.0),
    }
    grid = xr.Dataset({name: (tuple(axes), np.ones(shape) * v[:, None, None]) for name, v in by_level.items()}, axes)
    grid["t"] = grid.t + 0.1 * np.arange(len(latitudes))[:, None] + 0.01 * np.arange(len(longitudes))
    return grid.assign_coords(expver=("valid_time", [expver] * 2))


def netcdf(grid, file_format="NETCDF4"):
    return bytes(grid.to_netcdf(engine="netcdf4" if file_format == "NETCDF4" else "scipy", format=file_format))


def old_store(grid):
    """The names and level order used until September 2024."""
    old = grid.drop_vars("expver").rename(valid_time="time", pressure_level="level").sortby("level")
    old.level.attrs["units"] = "millibars"
    return old


def _wyoming_ascent(hour):
    return f"""<H2>11111 XXX Testville Observations at {hour:02}Z 05 Mar 2021</H2>
<PRE>
-----------------------------------------------------------------------------
   PRES   HGHT   TEMP   DWPT   RELH   MIXR   DRCT   SKNT   THTA   THTE   THTV
    hPa     m      C      C      %    g/kg    deg   knot     K      K      K
-----------------------------------------------------------------------------
 1000.0    -12
  975.0    200    5.0    1.0     75   4.24    350     20  280.2  292.2  280.9
  862.0   1200   -1.0   -6.0     69   2.85     10     20  283.9  292.4  284.4
  300.0   9200  -50.0  -54.0     62   0.08                314.8  315.1  314.8
  250.0  10370  -55.1                         270    104  324.0         324.0
</PRE><H3>Station information and sounding indices</H3><PRE>
                           Station latitude: 48.25
                          Station longitude: -16.36
                          Station elevation: 200.0
</PRE>
"""


WYOMING = f"<HTML>\n{_wyoming_ascent(0)}{_wyoming_ascent(12)}</HTML>\n".encode()

WYOMING_CSV = b"""time,longitude,latitude,pressure_hPa,geopotential height_m,temperature_C,dew point temperature_C,\
ice point temperature_C,relative humidity_%,wind direction_degree,wind speed_m/s
2025-03-25 23:15:02,84.95,56.50,1001.5,139,-3.5,-6.0,-5.3,83,200,2.5
2025-03-25 23:25:02,84.99,56.52,700.0,2950,-14.0,,,,240,11.5
2025-03-25 23:45:02,85.40,56.60,300.0,8900,-52.5,-58.0,-53.9,51,260,31.5
"""

IGRA2 = b"""#XXM00022222 2021 03 05 00 2315    5 ncdc-gts ncdc-gts  482500  -163600
21     0  97500B  200    50B-9999    40   350   100
10 -9999  85000  1305B  -20B  700 -9999 -9999 -9999
20 -9999  60000 -9999  -180B-8888 -8888 -9999 -9999
10 -9999  50000  5400B -270B-9999   100   270   200
30  2000  -9999  6200 -9999 -9999 -9999   270   300
#XXM00022222 2021 03 05 99 1130    1 ncdc-gts ncdc-gts  482500  -163600
10 -9999  50000  5410B -265B-9999   100   280   210
"""


def study_profiles(n_rows):
    """The authors' table in degrees Celsius and pascals. The wind speed is the row's number."""
    columns = {}
    for height in range(0, 14_001, 500):
        values = {
            "abs_humidity": 1.0,
            "rel_humidity": 60.0,
            "temperature": 10 - height / 250,
            "pressure": 101_325 * np.exp(-height / 7500),
            "wind_speed": np.arange(n_rows, dtype=float),
            "wind_direction": 270.0,
        }
        columns |= {f"{name}{height}": value for name, value in values.items()}
    return pd.DataFrame(columns)


def study_reports(times):
    rows = "".join(f"29430,{int(pd.Timestamp(time).timestamp())},0,0\n" for time in times)
    return f"Синоптический индекс станции,timestamp,Общее количество облачности,HLC\n{rows}".encode()
