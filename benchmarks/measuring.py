"""Wall time and peak memory of a command, with every process that it starts."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

SKYHOUSE = Path(sys.executable).with_name("skyhouse")
WORK_FOLDER = Path(os.environ.get("SKYHOUSE_BENCH_FOLDER", ".bench")).resolve()
"""Simulated archives are kept here between runs."""


def measure(label: str, *command: object, quiet: bool = True, cwd: Path | None = None) -> float:
    start, peak_bytes = time.perf_counter(), 0
    output = subprocess.DEVNULL if quiet else None
    with psutil.Popen([str(part) for part in command], stdout=output, stderr=output, cwd=cwd) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak_bytes = max(peak_bytes, sum(member.memory_info().rss for member in family))
            time.sleep(0.1)
    seconds = time.perf_counter() - start
    if process.returncode:
        raise SystemExit(f"{label}: {' '.join(map(str, command))} ended with code {process.returncode}")
    print(f"{label}: {seconds:.1f} s, {peak_bytes / 1e9:.2f} GB", flush=True)
    return seconds
