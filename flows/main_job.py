"""The main job as a Prefect flow."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import Any

from prefect import Flow, task
from prefect.artifacts import create_markdown_artifact
from prefect.cache_policies import NO_CACHE

from skyhouse.flows.pipeline import run_pipeline
from skyhouse.flows.progress import OnProgress
from skyhouse.flows.request import RunRequest
from skyhouse.flows.summaries import as_markdown
from skyhouse.warehouse.home import Home
from skyhouse.warehouse.loading.deliveries import Delivery
from skyhouse.warehouse.loading.finding import Found
from skyhouse.warehouse.settings import Settings
from skyhouse.warehouse.summary import RunSummary

progress_listener: ContextVar[OnProgress] = ContextVar("progress_listener", default=lambda *state: None)
"""Not a parameter of the flow, since Prefect stores those."""
prepared_run: ContextVar[tuple[Settings, Found] | None] = ContextVar("prepared_run", default=None)
"""What `prepare` gave a caller that has checked the request already."""

_PATHS_RECORDED = 100


class _FlowOfManyPaths(Flow):
    """A server refuses parameters over 512 kB, which a shell pattern soon gives, and names that are not UTF-8."""

    def serialize_parameters(self, parameters: dict[str, Any]) -> dict[str, Any]:
        paths = [str(Delivery(path)) for path in parameters["paths"][:_PATHS_RECORDED]]
        if unlisted := len(parameters["paths"]) - len(paths):
            paths.append(f"and {unlisted:,} more")
        return super().serialize_parameters(parameters | {"paths": paths})


@partial(_FlowOfManyPaths, name="skyhouse", persist_result=False)
def main_job(
    home: Path,
    paths: tuple[Path, ...] = (),
    site: str | None = None,
    train: bool = True,
    study: bool = False,
    remove_files: tuple[str, ...] = (),
    remove_sites: tuple[str, ...] = (),
) -> RunSummary:
    """Load files, build the dbt models, check the result, publish it and write the report."""
    request = RunRequest(paths, site, train, study, remove_files, remove_sites)
    summary = run_pipeline(Home.at(home), request, progress_listener.get(), _as_task, prepared_run.get())
    create_markdown_artifact(as_markdown(summary), key="skyhouse-summary")
    return summary


def _as_task(step: Callable[..., Any]) -> Callable[..., Any]:
    # The arguments are closed over, or Prefect would walk through every file found in search of futures.
    return lambda *arguments: task(name=step.__name__, cache_policy=NO_CACHE)(lambda: step(*arguments))()
