"""Time the radiation readers and their peers on real files: `python benchmarks/read_radiation.py DATA_FOLDER`.

Each figure is the least CPU time of several warm runs, from the file on disk to columns in memory.
"""

import gzip
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from bsrn import BSRNDataset
from pvlib import iotools

from skyhouse.warehouse.readers.contract import InputFile, ReadContext
from skyhouse.warehouse.readers.radiation import READERS

# From a path to its global shortwave irradiance, by which the answers are compared.
Read = Callable[[Path], object]


def skyhouse(path: Path) -> object:
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    file, context = InputFile(path.name.removesuffix(".gz"), content), ReadContext()
    reader = next(reader for reader in READERS if reader.recognises(file, context))
    return reader.read(file, context).tables["radiation_minutes"]["swd_w_m2"]


def pandas_pangaea(path: Path) -> object:
    with path.open(encoding="utf-8") as stream:
        while stream.readline() not in ("*/\n", ""):
            pass
        return pd.read_csv(stream, sep="\t", parse_dates=["Date/Time"])["SWD [W/m**2]"]


PEERS: dict[str, dict[str, Read]] = {
    "bsrn_archive/abs/abs0723.dat.gz": {
        "pvlib": lambda path: iotools.read_bsrn(path)[0]["ghi"],
        "bsrn": lambda path: BSRNDataset.from_file(path).data()["ghi"],
    },
    "noaa_gml_daily/surfrad/psu17010.dat": {"pvlib": lambda path: iotools.read_surfrad(path)[0]["ghi"]},
    "pangaea_tab/DAA_radiation_2020-01.tab": {"pandas": pandas_pangaea},
}


def measure(read: Read, path: Path) -> tuple[float, np.ndarray]:
    seconds = []
    for _ in range(5):
        start = time.process_time()
        answer = read(path)
        seconds.append(time.process_time() - start)
    return min(seconds), np.asarray(answer, dtype=float)


def main(data_folder: Path) -> None:
    for name, peers in PEERS.items():
        path = data_folder / "radiation" / name
        our_seconds, ours = measure(skyhouse, path)
        print(f"{path.name}: skyhouse {our_seconds * 1000:.1f} ms")
        for peer, read in peers.items():
            seconds, theirs = measure(read, path)
            np.testing.assert_array_equal(ours, np.where(theirs == -999, np.nan, theirs))
            print(f"    {peer} {seconds * 1000:.1f} ms, {seconds / our_seconds:.1f} times as long, same values")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
