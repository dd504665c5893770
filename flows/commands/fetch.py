"""The subcommand that downloads from the archives."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from skyhouse.flows.commands.options import HomeOption
from skyhouse.warehouse.downloads.periods import first_and_last_day
from skyhouse.warehouse.errors import SkyhouseError
from skyhouse.warehouse.home import Home

if TYPE_CHECKING:
    from skyhouse.warehouse.settings.fetch import Order

Choice = Literal["noaa", "bsrn", "pangaea", "era5", "tomsk-tables", "bipolar-study", "high-cloud-study"]
BsrnArchive = Literal["pangaea", "bsrn"]

_SOME_FILES_LACKING = 3


def fetch(
    source: Annotated[Choice, typer.Argument(case_sensitive=False, help="An archive, or a study's data set.")],
    places: Annotated[
        list[str] | None, typer.Argument(metavar="PLACE", help="Station codes; for era5, site codes.")
    ] = None,
    start: Annotated[str | None, typer.Option("--from", metavar="DATE", help="2021, 2021-03 or 2021-03-15.")] = None,
    end: Annotated[str | None, typer.Option("--to", metavar="DATE", help="Included. Default: today.")] = None,
    via: Annotated[BsrnArchive | None, typer.Option(help="The archive for bipolar-study. Default: pangaea.")] = None,
    home: HomeOption = None,
) -> None:
    """Download what is new or corrected into HOME/downloads.

    Exits 0 when all is well, 3 when something failed or a place has no files, and 1 when there are no files at all.
    """
    from skyhouse.flows.prefect_server import prefect_api
    from skyhouse.flows.progress import progress_bars
    from skyhouse.warehouse.downloads.summary import summarise

    orders, target = orders_for(source, places or [], start, end, via), Home.at(home)
    with progress_bars() as on_progress, prefect_api():
        from skyhouse.flows.fetching import IncompleteFetchError, fetch_orders
        from skyhouse.flows.main_job import progress_listener

        progress_listener.set(on_progress)
        try:
            deliveries = fetch_orders(target.root, orders)
        except IncompleteFetchError as error:
            deliveries = error.deliveries
    typer.echo(summarise(deliveries))
    if not any(delivery.has_files for delivery in deliveries):
        raise typer.Exit(1)
    typer.echo(f"The files are in {target.downloads}. Give that folder to `skyhouse run` to load them.")
    if any(delivery.has_failures or not delivery.has_files for delivery in deliveries):
        raise typer.Exit(_SOME_FILES_LACKING)


def orders_for(
    source: Choice, places: list[str], start: str | None, end: str | None, via: BsrnArchive | None
) -> "list[Order]":
    from pydantic import ValidationError

    from skyhouse.warehouse.downloads import studies
    from skyhouse.warehouse.settings.fetch import Order

    if via and source != "bipolar-study":
        raise SkyhouseError("--via goes only with bipolar-study")
    data_sets = {
        "bipolar-study": studies.bipolar_study(via or "pangaea"),
        "high-cloud-study": studies.HIGH_CLOUD_STUDY,
        "tomsk-tables": [studies.TOMSK_TABLES],
    }
    if source in data_sets:
        if places or start or end:
            raise SkyhouseError(f"{source} is a fixed data set, so it takes no places, --from or --to")
        return data_sets[source]
    if not (places and start):
        example = "tomsk" if source == "era5" else "SPO"
        raise SkyhouseError(f"give a place and a start, as in: skyhouse fetch {source} {example} --from 2021")
    period = {"start": first_and_last_day(start)[0], "end": first_and_last_day(end)[1] if end else None}
    try:
        return [Order.model_validate({"source": source, "place": place} | period) for place in places]
    except ValidationError as error:
        raise SkyhouseError(str(error.errors()[0]["ctx"]["error"])) from None
