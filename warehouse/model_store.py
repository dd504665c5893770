"""The home's `models/` folder: one subfolder for each training job, named by a digest of its data, settings and code.

An entry appears whole or not at all and is never changed. So an unchanged fold is not trained again, an interrupted
study resumes, and a killed run cannot harm the models that the published warehouse refers to.
"""

import hashlib
import inspect
import json
import os
import shutil
import tempfile
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, fields, is_dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from skyhouse.python_models import learning
from skyhouse.python_models.learning.saved import Files, Job, Saved, library_versions


@dataclass(frozen=True)
class ModelStore:
    folder: Path
    # Like the built-in `map`. Only this process touches the folder, so workers need not share a disk with it.
    map_jobs: Callable[[Callable[[Any], Files], list[Any]], Iterable[Files]] = map

    def train(self, function: Callable[[Job], Files], jobs: Iterable[Job]) -> list[Saved]:
        """`function(job)` for each job, run only where the store lacks it, and saved as soon as it is done.

        A job is made of dataclasses, arrays and JSON values, and holds everything that its result depends on.
        """
        code = [function.__module__, function.__qualname__, code_digest(Path(inspect.getfile(function)).parent)]
        keyed = [(_digest([code, library_versions(), job]), job) for job in jobs]
        missing = {key: job for key, job in keyed if not (self.folder / key).is_dir()}
        if missing:
            # The jobs already fill the cores. More threads inside them only wait on each other.
            with threadpool_limits(1, user_api="blas"):
                for key, files in zip(missing, self.map_jobs(function, list(missing.values())), strict=True):
                    self._save(key, files)
        return [Saved(key, self.load(key)) for key, _ in keyed]

    def load(self, key: str) -> Files:
        return {path.name: path.read_bytes() for path in (self.folder / key).iterdir()}

    def sweep(self, keep: Collection[str]) -> None:
        """Remove every entry not in `keep`, and what killed runs left half written. Other files are left alone."""
        for entry in self.folder.glob("[0-9a-f]" * _KEY_LENGTH):
            if entry.name not in keep:
                # Renamed first, so that a kill cannot leave half an entry under its key.
                entry.rename(self.folder / f"{_UNFINISHED}{entry.name}-{os.getpid()}")
        for entry in self.folder.glob(f"{_UNFINISHED}*"):
            shutil.rmtree(entry)

    def _save(self, key: str, files: Files) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=_UNFINISHED, dir=self.folder) as aside:
            entry = Path(aside, key)
            entry.mkdir()
            for name, content in files.items():
                with (entry / name).open("wb") as file:
                    file.write(content)
                    file.flush()
                    os.fsync(file.fileno())
            entry.rename(self.folder / key)


_KEY_LENGTH = 24
_UNFINISHED = ".unfinished-"


@cache
def code_digest(package: Path) -> str:
    """Of the Python source in `package` and of the shared training code."""
    folders = sorted({package.resolve(), Path(learning.__file__).parent.resolve()})
    return _digest([path.read_text("utf-8") for folder in folders for path in sorted(folder.glob("*.py"))])


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=_as_json).encode()).hexdigest()[:_KEY_LENGTH]


def _as_json(value: Any) -> Any:
    if is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    array = np.asarray(value)
    if array.dtype.hasobject:
        raise TypeError(f"a training job cannot hold a {type(value).__name__} of Python objects")
    return [str(array.dtype), array.shape, hashlib.sha256(array.tobytes()).hexdigest()]
