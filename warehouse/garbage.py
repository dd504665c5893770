"""Python's garbage collector, in processes that load the large libraries."""

import gc


def collect_seldom() -> None:
    """The libraries make millions of lasting objects, among which frequent collection is wasted time."""
    gc.set_threshold(200_000, 50, 50)
