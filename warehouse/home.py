"""The folder that holds one warehouse and everything that belongs to it."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self

DEFAULT_HOME = Path("skyhouse-data")
_BUILD_FOLDER_NAME = ".build"


@dataclass(frozen=True)
class Home:
    root: Path

    @classmethod
    def at(cls, folder: str | os.PathLike[str] | None = None) -> Self:
        """The given folder, else that of `SKYHOUSE_HOME`, else the default."""
        return cls(Path(folder or os.environ.get("SKYHOUSE_HOME") or DEFAULT_HOME).expanduser().resolve())

    @classmethod
    def of_database(cls, database: Path) -> Self:
        """The home of a published warehouse, or of one being built."""
        folder = database.absolute().parent
        return cls(folder.parents[1] if folder.parent.name == _BUILD_FOLDER_NAME else folder)

    @property
    def database(self) -> Path:
        return self.root / "skyhouse.duckdb"

    @property
    def settings_file(self) -> Path:
        return self.root / "skyhouse.toml"

    @property
    def report(self) -> Path:
        return self.root / "report.html"

    @property
    def models(self) -> Path:
        return self.root / "models"

    @property
    def downloads(self) -> Path:
        return self.root / "downloads"

    @property
    def build_folder(self) -> Path:
        """Where a run works until it publishes. It shares the home's file system, so a rename is atomic."""
        return self.root / _BUILD_FOLDER_NAME

    @property
    def work_folder(self) -> Path:
        """The lock, and what dbt and Prefect keep between runs. Safe to delete while nothing runs."""
        return self.root / ".work"

    def owns(self, path: Path) -> bool:
        """Whether a path is Skyhouse's own, and so never an input."""
        own = (self.database, self.settings_file, self.report, self.models, self.build_folder, self.work_folder)
        return path in own
