"""Each module here lists its `SUITES`."""

import importlib
import pkgutil

from skyhouse.expectations.checks import Suite


def all_suites() -> list[Suite]:
    modules = [importlib.import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__)]
    return [suite for module in modules for suite in module.SUITES]
