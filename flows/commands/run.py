"""The subcommands that run the main job."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from skyhouse.flows.commands.options import HomeOption
from skyhouse.flows.request import RunRequest
from skyhouse.warehouse.home import Home

_PUBLISHED_WITH_REJECTIONS = 3

StudyOption = Annotated[bool, typer.Option("--study", help="Add the full experiments of both studies.")]
NoTrainOption = Annotated[bool, typer.Option("--no-train", help="Stop at labels and statistics.")]


def run(
    paths: Annotated[list[Path] | None, typer.Argument(metavar="[PATH]...", help="Files and folders.")] = None,
    home: HomeOption = None,
    site: Annotated[str | None, typer.Option(metavar="CODE", help="Place the files that the settings do not.")] = None,
    no_train: NoTrainOption = False,
    study: StudyOption = False,
) -> None:
    """Load files, then build, train, check, publish and report.

    Exits 0 when all is well, 3 when it published but rejected some files, and 1 when it published nothing.
    """
    absolute_paths = tuple(path.expanduser().absolute() for path in paths or ())
    _run_main_job(Home.at(home), RunRequest(absolute_paths, site, not no_train, study))


def demo(
    home: Annotated[Path, typer.Option(metavar="DIR", help="A folder for the demo alone.")] = Path("skyhouse-demo"),
    no_train: NoTrainOption = False,
    study: StudyOption = False,
) -> None:
    """Run on a small simulated sample, offline."""
    from skyhouse.warehouse.sample.demo_home import prepare_demo_home

    demo_home = Home.at(home)
    typer.echo("Writing a simulated sample. Its scores say nothing about accuracy on real skies.", err=True)
    _run_main_job(demo_home, RunRequest((prepare_demo_home(demo_home),), None, not no_train, study))


def remove(
    file: Annotated[list[str] | None, typer.Option(metavar="NAME", help="A file's name, path or checksum.")] = None,
    site: Annotated[list[str] | None, typer.Option("--site", "--station", metavar="CODE", help="A whole site.")] = None,
    home: HomeOption = None,
    no_train: NoTrainOption = False,
) -> None:
    """Take files or stations out of the warehouse. The files on disk stay."""
    if not file and not site:
        raise typer.BadParameter("give --file or --site")
    request = RunRequest(train=not no_train, remove_files=tuple(file or ()), remove_sites=tuple(site or ()))
    _run_main_job(Home.at(home), request)


def _run_main_job(home: Home, request: RunRequest) -> None:
    from skyhouse.flows.prefect_server import prefect_api
    from skyhouse.flows.progress import progress_bars

    if request.study and not request.train:
        raise typer.BadParameter("--study trains models, so it cannot go with --no-train")
    with progress_bars() as on_progress, prefect_api():
        # Imported and checked while Prefect's server starts.
        from skyhouse.flows.main_job import main_job, prepared_run, progress_listener
        from skyhouse.flows.pipeline import prepare
        from skyhouse.flows.summaries import print_summary, standard_output
        from skyhouse.warehouse.dbt_build import parsing_ahead

        settings, found = prepare(home, request)
        prepared_run.set((settings, found))
        progress_listener.set(on_progress)
        with parsing_ahead(home, settings.compute.memory_limit):
            summary = main_job(home.root, **asdict(request))
    print_summary(standard_output(), summary)
    if summary.load.rejections:
        raise typer.Exit(_PUBLISHED_WITH_REJECTIONS)
