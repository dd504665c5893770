"""The flows that `skyhouse serve` offers. Each does the main job within its own run, which so holds the summary."""

from pathlib import Path
from typing import cast

from prefect import flow
from prefect.deployments.runner import RunnerDeployment
from prefect.schedules import Cron, Schedule
from prefect.states import Completed, State
from prefect.types.entrypoint import EntrypointType

from skyhouse.flows.fetching import fetch_orders
from skyhouse.flows.main_job import main_job
from skyhouse.warehouse.errors import SkyhouseError
from skyhouse.warehouse.home import Home
from skyhouse.warehouse.settings.loading import load_settings
from skyhouse.warehouse.summary import RunSummary


@flow(persist_result=False)
def load(home: Path, paths: list[Path], site: str | None = None, train: bool = False) -> State:
    """Load files and publish their labels and statistics.

    Args:
        home: The warehouse's folder.
        paths: Files and folders on the serving machine. Relative ones start from the home.
        site: Places the files that the settings do not.
        train: Also train the classifiers.
    """
    return _final_state(main_job.fn(home, tuple(home / path.expanduser() for path in paths), site, train))


@flow(persist_result=False)
def build(home: Path, train: bool = True) -> State:
    """Bring the marts and classifiers up to date with the loaded data and the settings.

    Args:
        home: The warehouse's folder.
        train: Also train the classifiers.
    """
    return _final_state(main_job.fn(home, train=train))


@flow(persist_result=False)
def study(home: Path) -> State:
    """Run the full experiments of both studies on the loaded data.

    Args:
        home: The warehouse's folder.
    """
    return _final_state(main_job.fn(home, study=True))


@flow(persist_result=False)
def update(home: Path, train: bool = True) -> State:
    """Fetch what is new for the home's fetch.updates, then load all downloads.

    Args:
        home: The warehouse's folder.
        train: Also train the classifiers.
    """
    target = Home.at(home)
    orders = load_settings(target).fetch.updates
    if not orders:
        raise SkyhouseError(f"{target.settings_file} has no [[fetch.updates]]; see docs/deployments.md")
    # One archive being down must not hold back the others' files, so the run fails only after publishing those.
    fetched = fetch_orders(home, list(orders), return_state=True)
    summary = main_job.fn(home, (target.downloads,), train=train)
    fetched.result()
    return _final_state(summary)


def deployments_of(home: Home, name: str) -> list[RunnerDeployment]:
    """NAME/load, NAME/build, NAME/study and NAME/update."""
    return [
        cast(
            RunnerDeployment,
            job.with_options(name=name).to_deployment(
                job.name,
                parameters={"home": str(home.root)},
                schedule=_update_schedule(home) if job is update else None,
                # A file path would be relative to the folder that the command was started in.
                entrypoint_type=EntrypointType.MODULE_PATH,
            ),
        )
        for job in (load, build, study, update)
    ]


def _update_schedule(home: Home) -> Schedule | None:
    settings = load_settings(home).fetch
    try:
        return Cron(settings.schedule, timezone="UTC") if settings.updates else None
    except ValueError:
        raise SkyhouseError(
            f'{home.settings_file}: fetch.schedule must be a cron line such as "0 3 * * 1", not {settings.schedule!r}'
        ) from None


def _final_state(summary: RunSummary) -> State:
    if rejected := len(summary.load.rejections):
        return Completed(name="CompletedWithRejections", message=f"Published. Files rejected: {rejected}.")
    return Completed(message=f"Published. Files loaded: {summary.load.loaded}.")
