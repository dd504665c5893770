"""Running dbt in a process of its own, which gives back its memory and its lock when it ends."""

import hashlib
import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import skyhouse
from skyhouse.warehouse.errors import SkyhouseError
from skyhouse.warehouse.home import Home

PACKAGE = Path(skyhouse.__file__).parent
PROJECT = (PACKAGE / "dbt_project").resolve()
_RUN_DBT = "from skyhouse.warehouse import garbage; garbage.collect_seldom(); from dbt.cli.main import cli; cli()"


def dbt_command(home: Home, *arguments: str) -> list[str]:
    """Nothing is written into the project, which may be installed read-only."""
    folder = dbt_folder(home)
    paths = {"project-dir": PROJECT, "profiles-dir": PROJECT, "target-path": folder, "log-path": folder}
    start = [sys.executable, "-P", "-c", _RUN_DBT]
    return [*start, *arguments, *(f"--{name}={path}" for name, path in paths.items())]


def parsed_project(home: Home) -> Path:
    return dbt_folder(home) / "partial_parse.msgpack"


@contextmanager
def parsing_ahead(home: Home, memory_limit: str) -> Iterator[None]:
    """In a new home, let dbt parse the project in the background, so that the first build need not."""
    if parsed_project(home).exists():
        yield
        return
    command = dbt_command(home, "parse", "--no-write-json", "--log-level-file=none")
    environment = _environment(home.database, memory_limit)
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            yield
        finally:
            process.kill()


def dbt_folder(home: Home) -> Path:
    return home.work_folder / "dbt"


def _environment(database: Path, memory_limit: str) -> dict[str, str]:
    # Only the name, with the folder as working directory: dbt parses everything anew whenever this value changes.
    return os.environ | {"SKYHOUSE_DATABASE": database.name, "SKYHOUSE_MEMORY_LIMIT": memory_limit}


def build_models(
    database: Path,
    home: Home,
    memory_limit: str,
    select: Sequence[str] = (),
    on_model: Callable[[str, int, int], None] = lambda name, done, total: None,
) -> None:
    command = dbt_command(home, "build", "--fail-fast", "--exclude-resource-type=unit_test", "--log-format=json")
    command += ["--no-write-json", "--log-level-file=info", *(f"--select={selector}" for selector in select)]
    problems = []
    with subprocess.Popen(
        command,
        cwd=database.parent,
        env=_environment(database, memory_limit),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        assert process.stdout is not None
        for line in process.stdout:
            if not line.startswith('{"data"'):
                problems.append(line.rstrip())
                continue
            event = json.loads(line)
            info, data = event["info"], event["data"]
            if info["name"] == "LogStartLine":
                on_model(data["node_info"]["node_name"], data["index"] - 1, data["total"])
            elif info["name"] in ("RunResultError", "MainEncounteredError"):
                problems.append(info["msg"])
    if process.returncode:
        told = "\n".join(dict.fromkeys(problems)) or f"It ended with code {process.returncode}, perhaps out of memory."
        raise SkyhouseError(f"dbt failed, so the published warehouse is unchanged.\n{told}")


def source_digest(*patterns: str) -> str:
    """A digest of the package's files that match glob patterns."""
    files = sorted(path for pattern in patterns for path in PACKAGE.glob(pattern) if path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:16]
