"""`report.html`: one file that works offline, drawn from the marts alone."""

import os
from datetime import UTC, datetime
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

import skyhouse
from skyhouse.warehouse.database import Connection
from skyhouse.warehouse.errors import SkyhouseError
from skyhouse.warehouse.figure_style import SKY_CONDITION_COLOURS, figure_style
from skyhouse.warehouse.report import overview
from skyhouse.warehouse.report.marts import Marts
from skyhouse.warehouse.report.parts import SCALE_COLOURS
from skyhouse.warehouse.report.sections import SECTIONS


def write_report(connection: Connection, path: Path) -> None:
    """Replace the file in one step, so that a browser never shows half a report."""
    page = _page(Marts(connection))
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        partial.write_text(page, encoding="utf-8")
        partial.replace(path)
    except OSError as error:
        partial.unlink(missing_ok=True)
        raise SkyhouseError(f"The report could not be written to {path}: {error.strerror}.") from error


def _page(marts: Marts) -> str:
    with figure_style():
        sections = [section(marts) for section in SECTIONS]
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(scale_colours=SCALE_COLOURS, sky_colours=SKY_CONDITION_COLOURS)
    return templates.get_template("report.html").render(
        version=skyhouse.__version__,
        written_utc=datetime.now(UTC),
        sites=overview.sites(marts),
        warnings=overview.warnings(marts),
        sections=sections,
        has_stale=overview.has_stale_results(marts),
        sources=overview.sources(marts),
    )
