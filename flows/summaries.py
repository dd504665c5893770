"""A run's summary for the terminal and for Prefect."""

import io
import sys
from collections.abc import Sequence
from textwrap import indent

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from skyhouse.warehouse.summary import Listing, RunSummary

_MOST_SENTENCES = 25
_LOG_WIDTH = 120


def standard_output() -> Console:
    """A log has no width to fit, so its tables are not folded."""
    return Console(width=None if sys.stdout.isatty() else 160)


def print_summary(console: Console, summary: RunSummary) -> None:
    load = summary.load
    of_this_run = [
        Listing("About the files", [(note,) for note in load.notes]),
        Listing("Rejected (marts.source_files)", [(rejection,) for rejection in load.rejections]),
    ]
    print_listings(console, [*summary.listings, *of_this_run])
    console.print(
        f"Files loaded: {load.loaded:,}. Already there: {load.unchanged:,}. Rejected: {len(load.rejections):,}."
    )
    for path in summary.outputs:
        console.print(_plain(f"Wrote {path}"), soft_wrap=True)


def print_listings(console: Console, listings: Sequence[Listing]) -> None:
    if not console.is_terminal:
        console.width = _LOG_WIDTH
    for listing in listings:
        if not listing.rows:
            continue
        console.print(listing.title, style="bold", markup=False, highlight=False)
        if listing.headings:
            table = Table(*listing.headings, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
            for column in table.columns:
                column.overflow = "fold"
            for row in listing.rows:
                table.add_row(*map(_plain, row))
            console.print(Padding.indent(table, 2))
        else:
            for (sentence,) in listing.rows[:_MOST_SENTENCES]:
                console.print(_plain(f"  {sentence}"), soft_wrap=True)
            if len(listing.rows) > _MOST_SENTENCES:
                console.print(f"  and {len(listing.rows) - _MOST_SENTENCES:,} more")
        console.print()


def as_markdown(summary: RunSummary) -> str:
    """A code block, in which a file's name can never become a link or an image."""
    text = io.StringIO()
    print_summary(Console(file=text, force_terminal=False, color_system=None), summary)
    return indent(text.getvalue(), "    ")


def _plain(value: object) -> Text:
    """Text from users' files is neither markup nor terminal codes."""
    text = "–" if value is None else str(value)
    return Text("".join(character if character.isprintable() else " " for character in text))
