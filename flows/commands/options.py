"""Options that several subcommands share."""

from pathlib import Path
from typing import Annotated

import typer

HomeOption = Annotated[
    Path | None,
    typer.Option("--home", metavar="DIR", help="The warehouse's folder. Default: SKYHOUSE_HOME, else ./skyhouse-data."),
]
