"""Each SQL recipe of the docs, on a new connection: `python -m benchmarks.recipes HOME`."""

import re
import sys
import time
from pathlib import Path

from skyhouse.warehouse.database import open_published
from skyhouse.warehouse.home import Home

RECIPES = re.findall(r"### ([^\n]*).*?```sql\n(.*?)```", Path("docs/recipes.md").read_text("utf-8"), re.DOTALL)

# They are written for the demo's 2019, and the benchmarks' archive ends in 2018.
if __name__ == "__main__":
    for title, query in RECIPES:
        with open_published(Home.at(sys.argv[1])) as connection:
            start = time.perf_counter()
            rows = connection.sql(query.replace("2019", "2018")).fetchall()
            print(f"{time.perf_counter() - start:.2f} s, {len(rows)} rows: {title}")
