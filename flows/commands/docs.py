"""The subcommands that open generated documentation in a browser."""

from pathlib import Path
from typing import Annotated

import typer

from skyhouse.flows.commands.options import HomeOption
from skyhouse.warehouse.home import Home

docs = typer.Typer(no_args_is_help=True, help="Open dbt's docs or the results of the checks.", rich_markup_mode=None)

NoOpenOption = Annotated[bool, typer.Option("--no-open", help="Only write the files.")]


@docs.command()
def dbt(no_open: NoOpenOption = False, home: HomeOption = None) -> None:
    """Every model with its columns, code and lineage."""
    from skyhouse.warehouse.dbt_docs import write_dbt_docs

    _show(write_dbt_docs(Home.at(home)), no_open)


@docs.command()
def checks(no_open: NoOpenOption = False, home: HomeOption = None) -> None:
    """The latest checks, as Great Expectations' Data Docs."""
    from skyhouse.expectations.data_docs import write_data_docs

    _show(write_data_docs(Home.at(home)), no_open)


def _show(page: Path, no_open: bool) -> None:
    import webbrowser

    typer.echo(f"Wrote {page}")
    if not no_open:
        webbrowser.open(page.as_uri())
