"""Finding the files under the paths that a user gives."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from skyhouse.warehouse.errors import SkyhouseError
from skyhouse.warehouse.home import Home
from skyhouse.warehouse.loading.deliveries import Delivery, members_of

# Known by name, because a data file too damaged to recognise must be rejected and not passed over.
_STRAY_NAME = re.compile(
    r"\..*|~\$.*|.*~|thumbs\.db|desktop\.ini|lost\+found"
    r"|(read_?me|licen[cs]e|manifest|changelog|citation|(md5|sha\d+)sums?)([-_. ].*)?"
    r"|.*\.(md|rst|pdf|docx?|odt|png|jpe?g|svg|py|ipynb|sh|toml|md5|sha256|duckdb|wal|part|crdownload)",
    re.IGNORECASE,
)


@dataclass
class Found:
    deliveries: list[Delivery] = field(default_factory=list)
    strays: list[Delivery] = field(default_factory=list)
    other_homes: list[Path] = field(default_factory=list)
    named: set[Path] = field(default_factory=set)
    """The files that the user gave one by one, rather than by their folder."""


def find_files(paths: Sequence[Path], home: Home) -> Found:
    found = Found()
    files: list[Path] = []
    for given in paths:
        path = Path(os.path.abspath(given.expanduser()))  # noqa: PTH100  (a link's own name can hold the station code)
        if path.is_dir():
            files += _files_under(path, home, found)
        elif path.is_file():
            files.append(path)
            found.named.add(path)
        else:
            raise SkyhouseError(f"{given}: there is no such file or folder. Nothing was changed.")
    for file in dict.fromkeys(files):
        for delivery in members_of(file):
            is_named = file in found.named and not delivery.member
            is_stray = not is_named and _STRAY_NAME.fullmatch(delivery.name)
            (found.strays if is_stray else found.deliveries).append(delivery)
    return found


def _files_under(folder: Path, home: Home, found: Found, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    real_folder = folder.resolve()
    if real_folder in above:  # a link that leads in a circle
        return
    try:
        is_folder = {path: path.is_dir() for path in sorted(folder.iterdir())}
    except OSError:
        yield folder  # to be rejected, while the other folders load
        return
    if above and real_folder != home.root and Home(folder).database in is_folder:
        found.other_homes.append(folder)
        return
    for path in is_folder:
        is_download_record = path.name.startswith(".") and real_folder.is_relative_to(home.downloads)
        if is_download_record or home.owns(real_folder / path.name.removesuffix(".wal")):
            continue
        if is_folder[path]:
            if not path.name.startswith("."):
                yield from _files_under(path, home, found, above | {real_folder})
        elif path.is_file() or not path.exists():  # A broken link is worth a rejection; a pipe would hang.
            yield path
