"""Running independent jobs, on threads here or on a Dask cluster."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import TypeVar

from skyhouse.warehouse.errors import SkyhouseError
from skyhouse.warehouse.settings import Settings

Job = TypeVar("Job")
Result = TypeVar("Result")

# Each job in flight holds its data in memory, and one writer cannot keep up with more.
CORES = min(os.cpu_count() or 1, 8)


def map_jobs(
    settings: Settings, function: Callable[[Job], Result], jobs: Iterable[Job], threads: int = 1
) -> Iterator[Result]:
    """Results in the order of `jobs`, from the cluster in the settings if there is one. All must be picklable."""
    address = settings.compute.dask_scheduler
    if address is None:
        yield from map_on_threads(function, jobs, threads)
        return
    try:
        from distributed import Client

        client = Client(address, set_as_default=False)
    except ImportError:
        raise SkyhouseError('compute.dask_scheduler needs Dask: run `pip install ".[dask]"` in a clone.') from None
    except OSError:
        raise SkyhouseError(f"No Dask scheduler answers at {address}. Check compute.dask_scheduler.") from None
    with client:
        slots = max(sum(client.nthreads().values()), 1)
        yield from _in_order(client.get_executor(pure=False), function, jobs, ahead=2 * slots)


def map_on_threads(function: Callable[[Job], Result], jobs: Iterable[Job], threads: int = CORES) -> Iterator[Result]:
    """Results in the order of `jobs`, computed at most `threads` jobs ahead of the consumer."""
    with ThreadPoolExecutor(threads) as executor:
        yield from _in_order(executor, function, jobs, ahead=threads)


def _in_order(
    executor: Executor, function: Callable[[Job], Result], jobs: Iterable[Job], ahead: int
) -> Iterator[Result]:
    running: deque[Future[Result]] = deque()
    for job in jobs:
        running.append(executor.submit(function, job))
        if len(running) > ahead:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()
