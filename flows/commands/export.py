"""The subcommand that writes a mart to a file."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from skyhouse.flows.commands.options import HomeOption
from skyhouse.warehouse.home import Home

_SUFFIXES = {"parquet": ".parquet", "csv": ".csv", "netcdf": ".nc"}

OverwriteOption = Annotated[bool, typer.Option("--overwrite", help="Replace the file if it exists.")]


def export(
    mart: Annotated[str, typer.Argument(help="A table of the schema marts.")] = "sky_minutes",
    station: Annotated[
        list[str] | None, typer.Option("--station", "--site", metavar="CODE", help="Only this one. May be repeated.")
    ] = None,
    start: Annotated[
        str | None, typer.Option(metavar="TIME", help="In UTC, as in 2021, 2021-03, 2021-03-20 or 2021-03-20T12:00.")
    ] = None,
    end: Annotated[str | None, typer.Option(metavar="TIME", help="Included whole: a date means all that day.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Ends in .parquet, .csv or .nc.")
    ] = None,
    file_format: Annotated[
        Literal["parquet", "csv", "netcdf"] | None,
        typer.Option("--format", case_sensitive=False, help="Default: by the file's name, else parquet."),
    ] = None,
    overwrite: OverwriteOption = False,
    home: HomeOption = None,
) -> None:
    """Write a mart as Parquet or CSV, or minutes as CF netCDF."""
    from skyhouse.warehouse.database import open_published
    from skyhouse.warehouse.exports import netcdf, tables
    from skyhouse.warehouse.exports.new_file import new_file, path_and_format
    from skyhouse.warehouse.exports.provenance import provenance_of
    from skyhouse.warehouse.exports.selection import select
    from skyhouse.warehouse.settings.stored import stored_settings

    writers = {"parquet": tables.write_parquet, "csv": tables.write_csv, "netcdf": netcdf.write_netcdf}
    with open_published(Home.at(home)) as connection:
        connection.execute("set memory_limit = ?", [stored_settings(connection).compute.memory_limit])
        selection = select(connection, mart, station or (), start, end)
        name = [selection.mart, *(selection.stations if station else ()), *filter(None, (start, end))]
        path, chosen_format = path_and_format(output, file_format, _SUFFIXES, name)
        provenance = provenance_of(connection, selection)
        with new_file(path, Home.at(home), overwrite) as draft:
            writers[chosen_format](selection, provenance, draft)
    typer.echo(f"Wrote {selection.row_count:,} rows to {path}")
    if provenance.simulated_stations:
        typer.echo(f"Simulated, not measured: {', '.join(provenance.simulated_stations)}")
    for credit in provenance.credits:
        typer.echo(f"Credit: {credit}")
