"""The subcommand that draws one day."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from skyhouse.flows.commands.export import OverwriteOption
from skyhouse.flows.commands.options import HomeOption
from skyhouse.warehouse.home import Home

_SUFFIXES = {"png": ".png", "pdf": ".pdf"}


def plot(
    station: Annotated[str, typer.Argument(help="The code of a station or site.")],
    date: Annotated[str, typer.Argument(help="A day in UTC, as in 2021-03-20.")],
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Ends in .png or .pdf.")] = None,
    file_format: Annotated[
        Literal["png", "pdf"] | None,
        typer.Option("--format", case_sensitive=False, help="Default: by the file's name, else png."),
    ] = None,
    lidar: Annotated[bool, typer.Option("--lidar", help="Draw the lidar, where there is radiation too.")] = False,
    overwrite: OverwriteOption = False,
    home: HomeOption = None,
) -> None:
    """Draw a day of radiation and cloud, or of lidar profiles."""
    from skyhouse.warehouse.database import open_published
    from skyhouse.warehouse.exports.new_file import new_file, path_and_format
    from skyhouse.warehouse.exports.sites import find_site
    from skyhouse.warehouse.figure_style import figure_style
    from skyhouse.warehouse.plots.day import draw_day

    with open_published(Home.at(home)) as connection, figure_style():
        site = find_site(connection, station)
        path, chosen_format = path_and_format(output, file_format, _SUFFIXES, [site.code, date])
        figure = draw_day(connection, site, date, lidar)
        with new_file(path, Home.at(home), overwrite) as draft:
            figure.savefig(draft, format=chosen_format, dpi=300)
    typer.echo(f"Wrote {path}")
