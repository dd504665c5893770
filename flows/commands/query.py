"""The subcommands that read the published warehouse."""

import sys
from typing import Annotated

import typer

from skyhouse.flows.commands.options import HomeOption
from skyhouse.warehouse.errors import SkyhouseError
from skyhouse.warehouse.home import Home


def sql(
    query: Annotated[str, typer.Argument(help="As in 'select * from marts.sites'.")],
    csv: Annotated[bool, typer.Option("--csv", help="Write every row as CSV.")] = False,
    max_rows: Annotated[int, typer.Option(min=1, help="The most rows that a table shows.")] = 100,
    home: HomeOption = None,
) -> None:
    """Query the warehouse, read-only."""
    import duckdb

    from skyhouse.warehouse.csv_output import stream_csv
    from skyhouse.warehouse.database import open_published

    with open_published(Home.at(home)) as connection:
        try:
            rows = connection.execute("set search_path = 'main,marts'; set timezone = 'UTC'").sql(query)
            if rows is None:
                return
            if csv:
                stream_csv(rows, sys.stdout.buffer)
            else:
                rows.show(max_rows=max_rows, max_width=None if sys.stdout.isatty() else 10_000)
        except duckdb.Error as error:
            raise SkyhouseError(str(error)) from None


def status(home: HomeOption = None) -> None:
    """Show what is loaded, what was rejected, and when it was built."""
    import duckdb

    from skyhouse.flows.summaries import print_listings, standard_output
    from skyhouse.warehouse.database import damage_error, open_published
    from skyhouse.warehouse.summary import describe, describe_history

    with open_published(Home.at(home)) as connection:
        try:
            listings = [*describe(connection), *describe_history(connection)]
        except (duckdb.CatalogException, duckdb.BinderException) as error:
            raise SkyhouseError(f"The marts are incomplete or outdated; `skyhouse run` builds them.\n{error}") from None
        except duckdb.Error as error:
            raise damage_error(Home.at(home).database, error) from None
    print_listings(standard_output(), listings)
