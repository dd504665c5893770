"""Reading `skyhouse.toml`."""

import tomllib
from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from skyhouse.warehouse.errors import SkyhouseError
from skyhouse.warehouse.home import Home
from skyhouse.warehouse.settings import Settings
from skyhouse.warehouse.settings.sites import BUILT_IN_SITES


def load_settings(home: Home) -> Settings:
    """The home's settings. A table for a built-in site changes only the values that it names."""
    try:
        written = tomllib.loads(home.settings_file.read_text(encoding="utf-8-sig"))
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except OSError as error:
        raise SkyhouseError(f"{home.settings_file} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise SkyhouseError(f"{home.settings_file} is not UTF-8 text. Save it again as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise SkyhouseError(f"{home.settings_file} is not valid TOML: {error}") from None
    built_in = {"sites": {code: site.model_dump() for code, site in BUILT_IN_SITES.items()}}
    try:
        return Settings.model_validate(_overlaid(built_in, written))
    except ValidationError as error:
        problems = "\n".join(f"  {_in_words(problem)}" for problem in error.errors())
        raise SkyhouseError(f"{home.settings_file} needs correcting (see docs/settings.md):\n{problems}") from None


def _overlaid(base: Any, top: Any) -> Any:
    if isinstance(base, dict) and isinstance(top, dict):
        return base | {name: _overlaid(base.get(name), value) for name, value in top.items()}
    return top


def _in_words(problem: Mapping[str, Any]) -> str:
    name = ".".join(map(str, problem["loc"]))
    plain = {"extra_forbidden": "there is no such setting", "missing": "this setting is required"}
    return f"{name}: {plain.get(problem['type'], problem['msg'].removeprefix('Value error, '))}"
