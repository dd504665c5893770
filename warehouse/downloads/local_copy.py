"""A downloaded file, which appears whole or not at all and knows which version of the archive's it is."""

import filecmp
import os
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from skyhouse.warehouse.downloads.outcomes import Status

# Raises unless the file is the data that was asked for.
Check = Callable[[Path], None]


class LocalCopy:
    """A version is any text that changes when the archive's file does; an empty one is unknown."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.partial = path.with_name(f".{path.name}.part")
        self._version_note = path.with_name(f".{path.name}.version")
        self._partial_version_note = path.with_name(f".{path.name}.part.version")

    @property
    def version(self) -> str:
        return _read_note(self._version_note, about=self.path)

    @property
    def partial_version(self) -> str:
        return _read_note(self._partial_version_note, about=self.partial)

    @property
    def resumable_bytes(self) -> int:
        return self.partial.stat().st_size if self.partial_version else 0

    def open_partial(self, version: str, *, resume: bool) -> BinaryIO:
        if not resume:
            self.discard_partial()
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._partial_version_note.write_text(version, encoding="utf-8")
        return self.partial.open("ab")

    def discard_partial(self) -> None:
        self.partial.unlink(missing_ok=True)
        self._partial_version_note.unlink(missing_ok=True)

    def accept_partial(self, version: str, check: Check) -> Status:
        """Put the finished download in place. One that fails the check leaves the earlier file as it was."""
        try:
            check(self.partial)
            status = self._change()
            if status != Status.UNCHANGED:
                with self.partial.open("ab") as file:
                    os.fsync(file.fileno())
                self.partial.replace(self.path)
            # Last, so that a crash can cost a second download but never hide a correction.
            self._version_note.write_text(version, encoding="utf-8")
            return status
        finally:
            self.discard_partial()

    def _change(self) -> Status:
        if not self.path.exists():
            return Status.NEW
        return Status.UNCHANGED if filecmp.cmp(self.partial, self.path, shallow=False) else Status.UPDATED


def _read_note(note: Path, about: Path) -> str:
    return note.read_text(encoding="utf-8") if note.exists() and about.exists() else ""
