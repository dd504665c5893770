"""Time the lidar code and its peers on real files: `python benchmarks/lidar.py DATA_FOLDER`.

Needs `aprofiles` and `atmospheric-lidar`. Each figure is the least CPU time of three runs, from the files on disk.
"""

import sys
import time
import timeit
from pathlib import Path

import aprofiles
from atmospheric_lidar.licel import LicelFile

from skyhouse.python_models.lidar.boundaries import Criteria
from skyhouse.python_models.lidar.layers import retrieve
from skyhouse.python_models.lidar.profile import Channel, Place, prepare_profile
from skyhouse.warehouse.readers.contract import InputFile, ReadContext
from skyhouse.warehouse.readers.lidar import eprofile, licel

FOLDER = Path(sys.argv[1]) / "high_cloud/lidar"
[OSLO] = (FOLDER / "eprofile").glob("*.nc")
EMBRAPA = sorted((FOLDER / "licel/embrapa_cirrus").iterdir())
CONTEXT = ReadContext(site_option="benchmark")


def skyhouse_licel() -> object:
    return [licel.READER.read(InputFile(path.name, path), CONTEXT) for path in EMBRAPA]


def atmospheric_lidar_licel() -> object:
    return [LicelFile(str(path), use_id_as_name=True) for path in EMBRAPA]


def skyhouse_layers() -> object:
    place = Place(latitude=59.9, elevation_m=96, high_cloud_base_m=6000)
    rows = eprofile.READER.read(InputFile(OSLO.name, OSLO), CONTEXT).tables["lidar_signals"]
    setup = [rows[name][0].as_py() for name in ("channel", "kind", "wavelength_nm", "first_range_m", "range_step_m")]
    profiles = (prepare_profile(Channel(*setup, signal), place) for signal in rows["signal"].to_numpy())
    return [retrieve(profile, Criteria(5, 1.3), place.high_cloud_base_m) for profile in profiles if profile]


def aprofiles_layers() -> object:
    return aprofiles.reader.ReadProfiles(str(OSLO)).read().clouds(method="vg", zmin=300)


for job in (skyhouse_licel, atmospheric_lidar_licel, skyhouse_layers, aprofiles_layers):
    print(f"{job.__name__:24} {min(timeit.repeat(job, timer=time.process_time, repeat=3, number=1)):.3f} s")
