"""The data dictionary's page, from dbt's YAML. Run this module in a checkout to rewrite the page."""

from itertools import groupby
from typing import Any

import yaml

from skyhouse.warehouse.dbt_build import PROJECT

PAGE = PROJECT.parent / "docs" / "data-dictionary.md"

_INTRODUCTION = """\
# Data dictionary

Every table of the schema `marts`. Times are UTC, a minute is labelled by its start, and heights are above ground.
NULL means unknown, never absent. The same descriptions are stored in the warehouse as comments.

`python -m skyhouse.warehouse.dictionary` generates this page from the YAML in `dbt_project/models/marts/`.
"""


def documented_marts() -> list[dict[str, Any]]:
    """Each mart's entry in the YAML, with its folder as `area`."""
    return [
        model | {"area": path.parent.name.replace("_", " ").capitalize()}
        for path in sorted(PROJECT.glob("models/marts/*/*.yml"))
        for model in yaml.safe_load(path.read_text(encoding="utf-8")).get("models", [])
    ]


def dictionary_page() -> str:
    marts = documented_marts()
    lines = [_INTRODUCTION, _row("Area", "Tables"), "|---|---|"]
    for area, group in groupby(marts, key=lambda mart: mart["area"]):
        lines.append(_row(area, ", ".join(f"[{mart['name']}](#{mart['name']})" for mart in group)))
    for mart in marts:
        lines += [f"\n## {mart['name']}\n", mart["description"].strip() + "\n"]
        lines += [_row("Column", "Type", "Meaning"), "|---|---|---|"]
        lines += [_row(f"`{one['name']}`", one["data_type"], one["description"]) for one in mart["columns"]]
    return "\n".join(lines) + "\n"


def _row(*cells: str) -> str:
    return "| " + " | ".join(" ".join(cell.split()).replace("|", r"\|") for cell in cells) + " |"


if __name__ == "__main__":
    PAGE.write_text(dictionary_page(), encoding="utf-8")
