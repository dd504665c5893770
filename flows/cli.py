"""The `skyhouse` command. Each subcommand imports what it needs only when it runs, so that help is instant."""

import sys
from typing import Annotated

import typer

import skyhouse
from skyhouse.flows.commands import docs, export, fetch, plot, query, run, serve
from skyhouse.warehouse import garbage
from skyhouse.warehouse.errors import SkyhouseError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

for command in (
    run.run,
    run.demo,
    fetch.fetch,
    query.status,
    query.sql,
    plot.plot,
    export.export,
    run.remove,
    serve.serve,
):
    app.command()(command)
app.add_typer(docs.docs, name="docs")


@app.callback(invoke_without_command=True)
def _overall(version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False) -> None:
    """Turn ground-station files into a checked DuckDB warehouse of cloud cover."""
    if version:
        typer.echo(f"skyhouse {skyhouse.__version__}")
        raise typer.Exit


def main() -> None:
    garbage.collect_seldom()
    try:
        app()
    except (SkyhouseError, OSError) as error:
        typer.echo(f"Error: {error}", err=True)
        sys.exit(1)
    except RuntimeError as error:
        if str(error) != "Query interrupted":  # DuckDB's word for Ctrl-C
            raise
        sys.exit(130)
