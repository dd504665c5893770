"""How trained things pass between the science, which keeps no files, and whatever stores them."""

from collections.abc import Callable, Iterable
from importlib.metadata import version
from typing import NamedTuple, Protocol, TypeVar

Job = TypeVar("Job")
# File name to content. Only formats that run no code on loading: JSON, XGBoost's own, NumPy's without pickle.
Files = dict[str, bytes]


class Saved(NamedTuple):
    key: str
    files: Files


class Trainer(Protocol):
    """Gives `function(job)` for each job, in order, and may answer from earlier runs."""

    def __call__(self, function: Callable[[Job], Files], jobs: Iterable[Job]) -> list[Saved]: ...


def library_versions() -> dict[str, str]:
    """Of the libraries that decide what a training run produces."""
    import xgboost

    return {"xgboost": xgboost.__version__} | {name: version(name) for name in ("scikit-learn", "scipy", "numpy")}
