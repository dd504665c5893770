"""What a run is asked to do."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class RunRequest:
    paths: tuple[Path, ...] = ()
    site: str | None = None
    """Places the files that the settings do not."""
    train: bool = True
    study: bool = False
    remove_files: tuple[str, ...] = ()
    """Names or checksums."""
    remove_sites: tuple[str, ...] = ()
