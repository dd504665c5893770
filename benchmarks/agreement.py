"""Model time of collocation, statistics and threshold search: `python benchmarks/agreement.py TOMSK_FOLDER`."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import duckdb

from skyhouse.warehouse.dbt_build import dbt_command, dbt_folder
from skyhouse.warehouse.home import Home

MODELS = "path:models/intermediate/agreement path:models/marts/agreement"


def grow_tenfold(home: Home, present_size: int) -> None:
    """Repeat the record in later 16-year periods, so that one site's record gets longer."""
    with duckdb.connect(home.database) as connection:
        for table in ("cloud_observations", "lidar_observations"):
            connection.execute(
                f"insert into marts.{table} "
                "select rows.* replace (time_utc + to_days(5844 * copy::int * ?) as time_utc) "
                f"from marts.{table} as rows, range(1, 10) as copies (copy)",
                [present_size],
            )


def run_models(home: Home) -> list[dict[str, Any]]:
    """dbt's results, in the order of building."""
    environment = os.environ | {"SKYHOUSE_HOME": str(home.root)}
    subprocess.run(dbt_command(home, "run", "--quiet", f"--select={MODELS}"), env=environment, check=True)
    results = json.loads((dbt_folder(home) / "run_results.json").read_text())["results"]
    return [result for result in results if result["unique_id"].startswith("model.")]


def processor_seconds(home: Home, model: dict[str, Any]) -> float:
    """The model's own SQL on one thread, which other work on the machine hardly disturbs."""
    with duckdb.connect(home.database, config={"threads": 1, "memory_limit": "1500MB"}) as connection:
        connection.execute("set variable partition = {'site_code': 'tomsk'}")
        start = time.process_time()
        connection.execute(f"create or replace table {model['relation_name']} as {model['compiled_code']}")
        return time.process_time() - start


def measure(home: Home, sizes: tuple[int, ...] = (1, 10, 100)) -> None:
    models = run_models(home)
    print(f"dbt's model time: {sum(model['execution_time'] for model in models):.2f} s")
    for size in sizes:
        if size > 1:
            grow_tenfold(home, size // 10)
        seconds = {model["unique_id"].split(".")[-1]: round(processor_seconds(home, model), 2) for model in models}
        print(f"{size} times Tomsk: {sum(seconds.values()):.2f} s of processor time", seconds)


def main(tomsk_folder: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["skyhouse", "run", tomsk_folder, "--site=tomsk", "--no-train", f"--home={folder}"], check=True)
        measure(Home.at(Path(folder)))


if __name__ == "__main__":
    main(sys.argv[1])
