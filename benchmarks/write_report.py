"""CPU time and size of the report: `python -m benchmarks.write_report [HOME...]`, on made-up marts and on each home."""

import sys
import tempfile
import time
from pathlib import Path

from skyhouse.warehouse.database import Connection, open_published
from skyhouse.warehouse.home import Home
from skyhouse.warehouse.report import write_report
from tests.made_up_marts import made_up_marts

SIZES = {"1 station, 1 month": (1, 31), "6 stations, 9 years": (6, 3287), "60 stations, 1 year": (60, 365)}


def measure(name: str, connection: Connection) -> None:
    with tempfile.TemporaryDirectory() as folder:
        report, start = Path(folder) / "report.html", time.process_time()
        write_report(connection, report)
        print(f"{name}: {time.process_time() - start:.1f} s, {report.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    for name, size in SIZES.items():
        measure(name, made_up_marts(*size))
    for folder in sys.argv[1:]:
        with open_published(Home.at(folder)) as published:
            measure(folder, published)
