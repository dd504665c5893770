import os
import signal
import threading
import time

import pytest
from distributed import Client, LocalCluster

from skyhouse.warehouse.sample.radiation import write_radiation
from skyhouse.warehouse.workers import map_on_threads
from tests.homes import build, mart_digests

MODELS = "+sky_model_scores +sky_predictions source_files"


def test_results_come_in_order_and_jobs_are_taken_lazily():
    taken = []
    results = map_on_threads(lambda job: time.sleep(0.02 / job) or job, (taken.append(n) or n for n in range(1, 9)), 2)
    assert (next(results), len(taken)) == (1, 3)
    assert list(results) == list(range(2, 9))


def kill_a_busy_worker(client, task_name, killed):
    pids = client.run(os.getpid)
    while client.status == "running":
        for worker, tasks in client.processing().items():
            if any(task_name in str(task) for task in tasks):
                os.kill(pids[worker], signal.SIGKILL)
                killed.set()
                return
        time.sleep(0.02)


@pytest.mark.slow
def test_a_cluster_gives_the_local_results_though_a_worker_dies(tmp_path):
    write_radiation(tmp_path / "in", "XML", "2019-04-01", "2019-07-31")
    local = build(tmp_path / "local", tmp_path / "in", train=True, select=MODELS)

    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": tmp_path}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster, Client(cluster) as client:
        killed = threading.Event()
        threading.Thread(target=kill_a_busy_worker, args=(client, "train", killed), daemon=True).start()
        settings = f'[compute]\ndask_scheduler = "{cluster.scheduler_address}"'
        remote = build(tmp_path / "remote", tmp_path / "in", settings=settings, train=True, select=MODELS)
        ran = set(client.run_on_scheduler(lambda dask_scheduler: list(dask_scheduler.task_prefixes)))

    assert killed.is_set()
    assert "read_task" in ran
    assert remote.value("select count(*) from marts.sky_model_scores") > 0
    assert mart_digests(remote.home.database) == mart_digests(local.home.database)
