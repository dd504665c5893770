"""The copy of the settings inside the warehouse, which is the one that dbt models read."""

import json
from collections.abc import Mapping

import pyarrow as pa

from skyhouse.python_models.radflux.options import LOWEST_COS_ZENITH
from skyhouse.warehouse.database import Connection
from skyhouse.warehouse.settings import Settings
from skyhouse.warehouse.settings.sites import Site


def store_settings(connection: Connection, settings: Settings, run: Mapping[str, object]) -> None:
    """Store each value as `table.name`, with the choices of this run in a table named `run`."""
    tables = settings.model_dump(mode="json") | {"run": run}
    tables["site_defaults"] = {"high_cloud_base_m": Site.model_fields["high_cloud_base_m"].default}
    tables["radflux_limits"] = {"lowest_cos_zenith": LOWEST_COS_ZENITH}
    values = [
        {"name": f"{table}.{name}", "value": json.dumps(value, sort_keys=True)}
        for table, entries in tables.items()
        for name, value in entries.items()
    ]
    connection.execute("delete from raw.settings")
    connection.from_arrow(pa.Table.from_pylist(values)).insert_into("raw.settings")

    sites = [{"site_code": code, **site.model_dump()} for code, site in settings.sites.items()]
    connection.register("sites_in_settings", pa.Table.from_pylist(sites))
    connection.execute("""
        delete from raw.sites where site_code in (select site_code from sites_in_settings);
        update raw.sites set is_in_settings = false;
        insert into raw.sites
        select site_code, name, latitude, longitude, elevation_m, high_cloud_base_m, true from sites_in_settings
    """)
    connection.unregister("sites_in_settings")


def stored_settings(connection: Connection) -> Settings:
    tables: dict[str, dict[str, object]] = {}
    for dotted_name, value in connection.execute("select name, value from raw.settings").fetchall():
        table, name = dotted_name.split(".", maxsplit=1)
        if table in Settings.model_fields:
            tables.setdefault(table, {})[name] = json.loads(value)
    return Settings.model_validate(tables)
