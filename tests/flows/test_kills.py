import os
import random
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from contextlib import suppress
from itertools import pairwise

import pytest

from skyhouse.warehouse.home import Home
from skyhouse.warehouse.sample.radiation import write_radiation
from tests.homes import Warehouse, mart_digests

# Announces each step, so that kills can be spread over all of them however fast the machine is.
RUN = """
import sys
from pathlib import Path
from skyhouse.flows.pipeline import run_pipeline
from skyhouse.flows.request import RunRequest
from skyhouse.warehouse.home import Home

def announced(step):
    print(step.__name__, flush=True)
    return step

run_pipeline(Home.at(sys.argv[1]), RunRequest((Path(sys.argv[2]),)), as_task=announced)
print("end", flush=True)
"""
KILLS = {"load": 7, "build": 7, "check": 2, "publish": 3, "report": 1}


def start(home, files):
    command = [sys.executable, "-c", RUN, home.root, files]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, start_new_session=True)


def step_durations_s(home, files):
    with start(home, files) as run:
        started = {line.strip(): time.monotonic() for line in run.stdout}
    assert run.returncode == 0
    return dict(zip(started, (b - a for a, b in pairwise(started.values())), strict=False))


def assert_models_are_whole(warehouse):
    for (key,) in warehouse.rows("select distinct model_key from marts.sky_model_fits"):
        assert all(path.stat().st_size for path in (warehouse.home.models / key).iterdir())


@pytest.mark.slow
def test_a_killed_run_leaves_the_old_or_the_new_warehouse(demo_warehouse, demo_copy, tmp_path):
    files = tmp_path / "new"
    write_radiation(files, "XGV", "2019-03-01", "2019-03-10")
    finished = Home.at(shutil.copytree(demo_copy.home.root, tmp_path / "finished"))
    durations_s = step_durations_s(finished, files)
    old, new = mart_digests(demo_copy.home.database), mart_digests(finished.database)
    assert old != new

    chance, outcomes = random.Random(7), Counter()
    for step in chance.sample(list(KILLS), counts=KILLS.values(), k=sum(KILLS.values())):
        with start(demo_copy.home, files) as run:
            assert f"{step}\n" in run.stdout
            time.sleep(chance.uniform(0, 0.8 * durations_s[step]))
            with suppress(ProcessLookupError):
                os.killpg(run.pid, signal.SIGKILL)
        published = mart_digests(demo_copy.home.database)
        assert published in (old, new)
        assert_models_are_whole(Warehouse(demo_copy.home))
        outcomes["new" if published == new else "old"] += 1
        if published == new:
            shutil.copy(demo_warehouse.home.database, demo_copy.home.database)

    assert outcomes.keys() == {"old", "new"}
    step_durations_s(demo_copy.home, files)
    assert mart_digests(demo_copy.home.database) == new
