"""The order of work of a run. Plain functions, so that it also runs without Prefect."""

import importlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path
from typing import Any

from skyhouse.expectations.results import CheckResult, refuse_blocking_failures, store_results
from skyhouse.expectations.suites import all_suites
from skyhouse.flows.progress import OnProgress
from skyhouse.flows.request import RunRequest
from skyhouse.python_models.high_cloud.study import installed_extras
from skyhouse.warehouse import runs
from skyhouse.warehouse.database import open_for_writing, open_published
from skyhouse.warehouse.dbt_build import build_models
from skyhouse.warehouse.errors import SkyhouseError
from skyhouse.warehouse.home import Home
from skyhouse.warehouse.loading.disputes import add_disputes
from skyhouse.warehouse.loading.finding import Found, find_files
from skyhouse.warehouse.loading.ledger import now_utc
from skyhouse.warehouse.loading.loader import load_files
from skyhouse.warehouse.loading.removal import remove
from skyhouse.warehouse.model_sweep import sweep_models
from skyhouse.warehouse.publishing import WorkingCopy, working_copy
from skyhouse.warehouse.settings import Settings
from skyhouse.warehouse.settings.loading import load_settings
from skyhouse.warehouse.settings.stored import store_settings
from skyhouse.warehouse.summary import Listing, LoadResult, RunSummary, describe


def run_pipeline(
    home: Home,
    request: RunRequest,
    on_progress: OnProgress = lambda stage, item, done, total: None,
    as_task: Callable[[Callable[..., Any]], Callable[..., Any]] = lambda step: step,
    prepared: tuple[Settings, Found] | None = None,
) -> RunSummary:
    """Raises `SkyhouseError` when nothing is published."""
    started_at_utc = now_utc()
    settings, found = prepared or prepare(home, request)
    with working_copy(home) as copy:
        load_result, is_up_to_date = as_task(load)(copy.database, found, settings, request, on_progress)
        results = []
        if not is_up_to_date:
            as_task(build)(copy.database, home, settings, on_progress)
            results = as_task(check)(copy.database, settings, on_progress)
        as_task(publish)(copy, settings, started_at_utc, results)
        return as_task(report)(home, load_result, started_at_utc, on_progress)


def prepare(home: Home, request: RunRequest) -> tuple[Settings, Found]:
    """Raises for what makes a run pointless, before anything is written."""
    settings = load_settings(home)
    found = find_files(request.paths, home)
    if not found.deliveries and not home.database.exists():
        raise SkyhouseError(f"There is no data file to load, and no warehouse in {home.root}. Try `skyhouse demo`.")
    return settings, found


def load(
    copy: Path, found: Found, settings: Settings, request: RunRequest, on_progress: OnProgress
) -> tuple[LoadResult, bool]:
    """Also tells whether the marts are up to date after all."""
    with open_for_writing(copy, settings.compute.memory_limit) as connection:
        choices = {
            "train": request.train,
            "study": request.study,
            "code_digest": runs.science_digest(),
            "study_libraries": installed_extras(),
        }
        store_settings(connection, settings, choices)
        has_removals = request.remove_files or request.remove_sites
        removals = remove(connection, request.remove_files, request.remove_sites) if has_removals else []
        result = load_files(
            connection, found, settings, request.site, lambda done, total: on_progress("Load", "files", done, total)
        )
        result.notes += removals
        return result, runs.is_up_to_date(connection)


def build(copy: Path, home: Home, settings: Settings, on_progress: OnProgress) -> None:
    # The later steps take seconds to import, which a second core can spend while dbt runs.
    with ThreadPoolExecutor(1) as spare_core:
        spare_core.map(importlib.import_module, ["skyhouse.expectations.gate", "skyhouse.warehouse.report"])
        build_models(copy, home, settings.compute.memory_limit, on_model=lambda *state: on_progress("Build", *state))


def check(copy: Path, settings: Settings, on_progress: OnProgress) -> list[CheckResult]:
    from skyhouse.expectations.gate import run_suites

    results = run_suites(copy, all_suites(), settings.compute.memory_limit, lambda *state: on_progress("Check", *state))
    refuse_blocking_failures(results)
    return results


def publish(copy: WorkingCopy, settings: Settings, started_at_utc: datetime, results: list[CheckResult]) -> None:
    with open_for_writing(copy.database, settings.compute.memory_limit) as connection:
        run_id = runs.record_run(connection, started_at_utc)
        if results:
            store_results(connection, run_id, results)
    copy.publish()
    with open_published(copy.home) as connection:
        sweep_models(connection, copy.home)


def report(home: Home, load_result: LoadResult, started_at_utc: datetime, on_progress: OnProgress) -> RunSummary:
    on_progress("Report", home.report.name, 0, 1)
    from skyhouse.warehouse.report import write_report

    with open_published(home) as connection:
        add_disputes(connection, load_result, started_at_utc)
        listings = describe(connection)
        try:
            write_report(connection, home.report)
        except Exception as error:  # The warehouse is published by now, and the exit code must say so.
            failure = Listing("The report could not be written", [(f"{type(error).__name__}: {error}",)])
            return RunSummary(load_result, [*listings, failure], [home.database])
    return RunSummary(load_result, listings, [home.database, home.report])
