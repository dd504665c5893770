"""Progress bars, one for each stage of a run."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskID, TextColumn, TimeElapsedColumn

OnProgress = Callable[[str, str, int, int], None]
"""Called with the stage, what it is working on, and how many of how many are done."""


@contextmanager
def progress_bars() -> Iterator[OnProgress]:
    """On standard error. Where that is no terminal, a line marks the start of each stage."""
    console = Console(stderr=True)
    columns = (TextColumn("{task.description:6}"), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    bars = Progress(*columns, TextColumn("{task.fields[item]}", style="dim"), console=console)
    stages: dict[str, TaskID] = {}

    def show(stage: str, item: str, done: int, total: int) -> None:
        if stage not in stages:
            _finish(bars)
            stages[stage] = bars.add_task(stage, item=item)
            if not console.is_terminal:
                console.print(f"{stage}…")
        bars.update(stages[stage], completed=done, total=total, item=item)

    if console.is_terminal:
        with bars:
            show("Start", "Prefect", 0, 1)
            yield show
            _finish(bars)
    else:
        yield show


def _finish(bars: Progress) -> None:
    for bar in bars.tasks:
        bars.update(bar.id, completed=bar.total, item="")
