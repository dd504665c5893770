"""Building a warehouse for a test: in place, and without Prefect or the quality gate."""

from dataclasses import dataclass
from pathlib import Path

import duckdb

from skyhouse.warehouse.database import open_for_writing
from skyhouse.warehouse.dbt_build import build_models, parsed_project
from skyhouse.warehouse.home import Home
from skyhouse.warehouse.loading.finding import find_files
from skyhouse.warehouse.loading.loader import load_files
from skyhouse.warehouse.settings.loading import load_settings
from skyhouse.warehouse.settings.stored import store_settings
from skyhouse.warehouse.summary import LoadResult

# The settings that place the real Moscow files.
MOSCOW = """
[sites.moscow]
latitude = 55.83
longitude = 37.62
elevation_m = 147
time_zone = "+03:00"
observer_station = "27612"
sounding_station = "27713"
"""
# Handed from one home to the next, which saves each some seconds.
_last_parse = []


@dataclass
class Warehouse:
    home: Home
    load_result: LoadResult | None = None

    def rows(self, query, *values):
        with duckdb.connect(self.home.database, read_only=True) as connection:
            return connection.execute(query, values).fetchall()

    def frame(self, query, *values):
        with duckdb.connect(self.home.database, read_only=True) as connection:
            return connection.execute(query, values).df()

    def value(self, query, *values):
        [(value,)] = self.rows(query, *values)
        return value

    def execute(self, statements):
        with duckdb.connect(self.home.database) as connection:
            connection.execute(statements)


def load(folder, *paths, settings=None, site=None, train=False, study=False):
    """Fill only the raw tables. `settings` is the text of skyhouse.toml."""
    home = Home.at(folder)
    home.root.mkdir(parents=True, exist_ok=True)
    if settings is not None:
        home.settings_file.write_text(settings, encoding="utf-8")
    resolved = load_settings(home)
    with open_for_writing(home.database, resolved.compute.memory_limit) as connection:
        store_settings(connection, resolved, {"train": train, "study": study})
        return Warehouse(home, load_files(connection, find_files(list(map(Path, paths)), home), resolved, site))


def build(folder, *paths, select="", **options):
    """Load, then build the models that dbt's `select` names, as in "+sky_minutes +sites". Default: all."""
    warehouse = load(folder, *paths, **options)
    parsed = parsed_project(warehouse.home)
    if _last_parse and not parsed.exists():
        parsed.parent.mkdir(parents=True, exist_ok=True)
        parsed.write_bytes(_last_parse[0])
    build_models(warehouse.home.database, warehouse.home, "1500MB", select.split())
    _last_parse[:] = [parsed.read_bytes()]
    return warehouse


def mart_digests(database, besides=("runs", "quality_checks")):
    """Each mart's row count and a checksum that ignores the order of rows and the last digits of a sum."""
    listing = """
        select table_name, list((column_name, data_type) order by column_index) from duckdb_columns()
        where schema_name = 'marts' group by all
    """
    digests = {}
    with duckdb.connect(database, read_only=True) as connection:
        for mart, columns in connection.sql(listing).fetchall():
            if mart not in besides:
                # The offset keeps round decimals away from the edges at which rounding flips.
                values = [
                    f'round("{name}" + 1.23e-8, 5)' if kind == "DOUBLE" else f'"{name}"' for name, kind in columns
                ]
                query = f"select count(*), sum(hash({', '.join(values)})) from marts.{mart}"
                [digests[mart]] = connection.sql(query).fetchall()
    return digests
