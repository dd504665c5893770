"""The subcommand that serves the Prefect deployments."""

from typing import Annotated

import typer

from skyhouse.flows.commands.options import HomeOption
from skyhouse.warehouse.errors import SkyhouseError
from skyhouse.warehouse.home import Home

_SERVER_HELP = "Start one with `prefect server start`, and set PREFECT_API_URL to the address it prints."


def serve(
    home: HomeOption = None,
    name: Annotated[str, typer.Option(help="Tells this home's deployments from another's on one server.")] = "skyhouse",
) -> None:
    """Offer load, build, study and the scheduled update to a Prefect server, until stopped."""
    import prefect
    from prefect.exceptions import InvalidNameError
    from prefect.settings import get_current_settings

    from skyhouse.flows.deployments import deployments_of

    try:
        deployments = deployments_of(Home.at(home), name)
    except InvalidNameError as error:
        raise SkyhouseError(str(error)) from None
    url = get_current_settings().api.url
    if not url:
        raise SkyhouseError(f"Deployments need a Prefect server. {_SERVER_HELP}")
    with prefect.get_client(sync_client=True) as client:
        if client.api_healthcheck():
            raise SkyhouseError(f"No Prefect server answers at {url}. {_SERVER_HELP}")
    # A home takes one run at a time, so further runs queue rather than fail.
    prefect.serve(*deployments, limit=1)
