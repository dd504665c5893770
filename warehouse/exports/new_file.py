"""A file for the user, which appears whole or not at all and replaces nothing by accident."""

import os
import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import duckdb

from skyhouse.warehouse.errors import SkyhouseError
from skyhouse.warehouse.home import Home


def path_and_format(
    output: Path | None, named_format: str | None, suffixes: Mapping[str, str], default_name: Sequence[str]
) -> tuple[Path, str]:
    """Each follows from the other if it is not given. `suffixes` is by format, and its first is the default."""
    if output is None:
        file_format = named_format or next(iter(suffixes))
        return Path(re.sub(r"[^\w-]", "_", "_".join(default_name)) + suffixes[file_format]), file_format
    implied = next((name for name, suffix in suffixes.items() if suffix == output.suffix.lower()), None)
    if named_format and implied and named_format != implied:
        raise SkyhouseError(f"{output} is named as {implied}, but --format is {named_format}. Change one of them.")
    if chosen := named_format or implied:
        return output, chosen
    raise SkyhouseError(f"{output} does not end in {' or '.join(suffixes.values())}. Rename it, or give --format.")


@contextmanager
def new_file(path: Path, home: Home, overwrite: bool) -> Iterator[Path]:
    """A draft to write, in a scratch folder. It becomes `path` if the block succeeds."""
    try:
        target = path.expanduser().resolve()
        if ".duckdb" in target.suffixes or any(map(home.owns, (target, *target.parents))):
            raise SkyhouseError(f"{path} belongs to a warehouse. Choose another --output.")
        _refuse_existing(target, overwrite)
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".skyhouse-", dir=target.parent) as folder:
            draft = Path(folder, "draft")
            yield draft
            with draft.open("rb+") as stream:
                os.fsync(stream.fileno())
            _refuse_existing(target, overwrite)
            draft.replace(target)
    except (OSError, duckdb.IOException) as error:
        raise SkyhouseError(f"{path} could not be written. Make room or choose another --output.\n{error}") from None


def _refuse_existing(path: Path, overwrite: bool) -> None:
    if path.exists() and not path.is_file():
        raise SkyhouseError(f"{path} is a folder or a device. Give --output the name of a file.")
    if path.exists() and not overwrite:
        raise SkyhouseError(f"{path} exists. Choose another --output, or pass --overwrite to replace it.")
